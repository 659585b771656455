import { basename, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { exchangeName } from '../../core/protocol/exchange.ts';
import type { Message } from '../../core/protocol/message.ts';
import { isHandshakeMethod, LISTS } from '../../core/protocol/methods.ts';
import type { RequestId } from '../../core/protocol/request-id.ts';
import { rawBytes } from '../../core/send/raw-bytes.ts';
import { asObject, asString } from '../../core/text/json.ts';
import { UserError } from '../../core/user-error.ts';
import type { CallDetail, RawRequest, TalkState, UserAnswer } from '../../core/wire/send.ts';
import type { Answer, Answerer, Client } from '../client.ts';
import { listDeclared } from '../conversation.ts';
import { type Ask, Call } from './call.ts';
import { type Draft, readDraft, withParams } from './outgoing.ts';
import { pollutionDuring } from './pollution.ts';
import { needsPerson, Questions } from './questions.ts';

/** Their replies are held in memory. Older ones are still in the timeline. */
const MAX_CALLS = 30;
const LIST_CHANGED = /^notifications\/(?:tools|resources|prompts)\/list_changed$/;

/** A person's side of a session with a live server: what they send, and what the server asks of them. */
export class Talk {
  readonly questions = new Questions(() => this.#onChange());
  readonly #client: Client;
  readonly #onChange: () => void;
  readonly #calls: Call[] = [];
  /** The server's requests that a person has been asked about. */
  readonly #asked = new Map<RequestId, { request: Message; abort: AbortController }>();
  /** How the client answered before the person's first word, and still does when no call of theirs is open. */
  #unattended: Answerer | undefined;
  #roots: string[] | undefined;
  #areListsStale = false;

  /** `onChange` may be called in the middle of a record. */
  constructor(client: Client, onChange: () => void) {
    this.#client = client;
    this.#onChange = onChange;
    client.run.analysis.observe((message) => this.#hear(message));
    void client.run.ended.then(() => this.#withdrawAll());
  }

  get state(): TalkState {
    return {
      calls: this.#calls.map(({ view }) => ({ ...view })),
      questions: this.questions.open,
      roots: this.#roots ?? [],
      areListsStale: this.#areListsStale,
    };
  }

  /** Bad input is refused at once. The promise is of the call's end. */
  sendMessage(json: string): Promise<void> {
    const draft = this.#asTaskIfRequired(readDraft(json));
    const subject = asString(draft.params?.['name'] ?? draft.params?.['uri']);
    return this.#start(exchangeName({ method: draft.method, subject }), (call) => call.sendMessage(draft, this.#ask));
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

  /** Folders are relative to the server's own. */
  setRoots(folders: string[]): void {
    this.#takeOver();
    const { spec, analysis } = this.#client.run;
    this.#roots = folders.map((folder) => resolve(spec.cwd, folder));
    const hasPromisedNews = asObject(analysis.session.clientCapabilities?.['roots'])?.['listChanged'] === true;
    if (analysis.session.era === 'legacy' && hasPromisedNews) this.#client.notify('notifications/roots/list_changed');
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

  /** In 2025-11-25, a tool may refuse to run except as a task. */
  #asTaskIfRequired(draft: Draft): Draft {
    const { lists, era } = this.#client.run.analysis.session;
    if (draft.method !== 'tools/call' || era !== 'legacy' || draft.params?.['task'] !== undefined) return draft;
    const tool = lists.tools?.find(({ name }) => name === draft.params?.['name']);
    return asObject(tool?.['execution'])?.['taskSupport'] === 'required' ? withParams(draft, { task: '{}' }) : draft;
  }

  #takeOver(): void {
    if (!this.#client.run.canWrite) throw new UserError('The server is not listening any more. Restart it.');
    if (this.#unattended) return;
    this.#unattended = this.#client.answerer;
    this.#client.answerer = (request) => this.#answer(request);
  }

  #answer(request: Message): Answer | undefined {
    const { id, method = '', params = {} } = request;
    if (method === 'roots/list' && this.#roots) return this.#rootsAnswer();
    const isAttended = this.#calls.some(({ view }) => view.state === 'pending');
    if (id === undefined || !isAttended || !needsPerson(method)) return this.#unattended?.(request);

    const abort = new AbortController();
    this.#asked.set(id, { request, abort });
    void this.questions.ask(method, params, abort.signal).then((answer) => {
      this.#asked.delete(id);
      return answer && this.#client.answer(id, answer);
    });
    return undefined;
  }

  readonly #ask: Ask = async (method, params, signal) => {
    if (needsPerson(method)) return this.questions.ask(method, params, signal);
    if (method === 'roots/list') return this.#rootsAnswer();
    return { error: { code: 0, message: `the server asks for \`${method}\`, which is not an input request` } };
  };

  #rootsAnswer(): UserAnswer {
    const roots = (this.#roots ?? []).map((folder) => ({ uri: pathToFileURL(folder).href, name: basename(folder) }));
    return { result: { roots } };
  }

  #hear(message: Message): void {
    const { sender, method = '', kind, exchange } = message;
    if (sender !== 'server') return;
    if (method === 'notifications/progress') {
      if (this.#calls.some((call) => call.noteProgress(message))) this.#onChange();
    } else if (method === 'notifications/cancelled') {
      for (const { request, abort } of this.#asked.values()) if (request.exchange?.cancelled) abort.abort();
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

  #withdrawAll(): void {
    for (const { abort } of this.#asked.values()) abort.abort();
    for (const call of this.#calls) if (call.view.state === 'pending') call.cancel();
  }
}
