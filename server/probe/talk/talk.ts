import { exchangeName } from '../../core/protocol/exchange.ts';
import type { Message } from '../../core/protocol/message.ts';
import { isHandshakeMethod, LISTS } from '../../core/protocol/methods.ts';
import { rawBytes } from '../../core/send/raw-bytes.ts';
import { asString } from '../../core/text/json.ts';
import { UserError } from '../../core/user-error.ts';
import type { CallDetail, RawRequest, TalkState } from '../../core/wire/send.ts';
import type { Client } from '../client.ts';
import { listDeclared } from '../conversation.ts';
import { Answers } from './answers.ts';
import { Call } from './call.ts';
import { asTaskIfRequired, readDraft } from './outgoing.ts';
import { pollutionDuring } from './pollution.ts';
import { Questions } from './questions.ts';

/** Their replies are held in memory. Older ones are still in the timeline. */
const MAX_CALLS = 30;
const LIST_CHANGED = /^notifications\/(?:tools|resources|prompts)\/list_changed$/;

/** A person's side of a session with a live server: what they send, and what the server asks of them. */
export class Talk {
  readonly questions = new Questions(() => this.#onChange());
  readonly #client: Client;
  readonly #onChange: () => void;
  readonly #calls: Call[] = [];
  readonly #answers: Answers;
  #areListsStale = false;

  /** `onChange` may be called in the middle of a record. */
  constructor(client: Client, onChange: () => void) {
    this.#client = client;
    this.#onChange = onChange;
    this.#answers = new Answers(client, this.questions, () => this.#calls.some(({ view }) => view.state === 'pending'));
    client.run.analysis.observe((message) => this.#hear(message));
    void client.run.ended.then(() => this.questions.withdrawAll());
  }

  get state(): TalkState {
    return {
      calls: this.#calls.map(({ view }) => ({ ...view })),
      questions: this.questions.open,
      roots: this.#answers.roots ?? [],
      areListsStale: this.#areListsStale,
    };
  }

  /** Bad input is refused at once. The promise is of the call's end. */
  sendMessage(json: string): Promise<void> {
    const draft = asTaskIfRequired(readDraft(json), this.#client.run.analysis.session);
    const subject = asString(draft.params?.['name'] ?? draft.params?.['uri']);
    return this.#start(exchangeName({ method: draft.method, subject }), (call) =>
      call.sendMessage(draft, this.#answers),
    );
  }

  sendRaw({ text, ending }: RawRequest): Promise<void> {
    const bytes = rawBytes(text + ending);
    if (bytes.length === 0) throw new UserError('There is nothing to send.');
    return this.#start(bytes.length === 1 ? '1 byte' : `${bytes.length} bytes`, (call) => call.sendBytes(bytes));
  }

  /** Cancels the request on a row of the timeline, with the call that it is part of. */
  cancel(row: number): void {
    this.#takeOver();
    const open = [...this.#client.run.analysis.exchanges.client.open.values()];
    const exchange = open.find(({ request, cancelled }) => request.row === row && cancelled === undefined);
    if (isHandshakeMethod(exchange?.method)) throw new UserError('A handshake cannot be cancelled. Stop the server.');
    const call = this.#calls.find((candidate) => candidate.isWaitingOn(row));
    if (call) call.cancel();
    else if (exchange) this.#client.cancel(exchange.id);
    else throw new UserError('This request is no longer pending.');
  }

  detailOf(id: number): CallDetail {
    const call = this.#calls.find(({ view }) => view.id === id);
    if (!call) throw new UserError(`Only the last ${MAX_CALLS} calls are kept. This one is still in the timeline.`);
    return { reply: call.reply, pollution: pollutionDuring(this.#client.run.followed, call.view) };
  }

  setRoots(folders: string[]): void {
    this.#takeOver();
    this.#answers.setRoots(folders);
    this.#onChange();
  }

  reloadLists(): Promise<void> {
    this.#takeOver();
    return listDeclared(this.#client);
  }

  #start(title: string, send: (call: Call) => Promise<void>): Promise<void> {
    this.#takeOver();
    const call = new Call(this.#client, (this.#calls.at(-1)?.view.id ?? 0) + 1, title);
    const oldestEnded = this.#calls.findIndex(({ view }) => view.state !== 'pending');
    if (this.#calls.length >= MAX_CALLS && oldestEnded !== -1) this.#calls.splice(oldestEnded, 1);
    this.#calls.push(call);
    const ended = send(call).then(this.#onChange);
    this.#onChange();
    return ended;
  }

  #takeOver(): void {
    if (!this.#client.run.canWrite) throw new UserError('The server is not listening any more. Restart it.');
    this.#answers.install();
  }

  #hear(message: Message): void {
    const { sender, method = '', kind, exchange } = message;
    if (sender !== 'server') return;
    if (method === 'notifications/progress') {
      if (this.#calls.some((call) => call.noteProgress(message))) this.#onChange();
    } else if (LIST_CHANGED.test(method)) {
      this.#markLists(true);
    } else if (kind === 'result' && LISTS.some((list) => list.method === exchange?.method)) {
      this.#markLists(false);
    }
  }

  #markLists(areStale: boolean): void {
    if (areStale === this.#areListsStale) return;
    this.#areListsStale = areStale;
    this.#onChange();
  }
}
