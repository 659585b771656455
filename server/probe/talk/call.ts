import type { Exchange } from '../../core/protocol/exchange.ts';
import type { Message } from '../../core/protocol/message.ts';
import { asString } from '../../core/text/json.ts';
import type { CallView } from '../../core/wire/send.ts';
import type { Client } from '../client.ts';
import type { Outcome } from '../waits.ts';
import type { Answers } from './answers.ts';
import { type Draft, lineFor } from './outgoing.ts';
import { type Ending, endingOf, followRounds } from './rounds.ts';

/** One thing that the user sent, from its first byte to its end. */
export class Call {
  readonly view: CallView;
  /** The text of its latest reply. */
  reply: string | undefined;
  readonly #client: Client;
  readonly #abort = new AbortController();
  #open: Exchange[] = [];
  #taskId: string | undefined;

  constructor(client: Client, id: number, title: string) {
    const { timeline, nowUs } = client.run.analysis;
    this.#client = client;
    this.view = { id, title, state: 'pending', row: timeline.length, sentUs: nowUs };
  }

  /** Writes exactly these bytes, and waits for each request that they complete. */
  async sendBytes(bytes: Uint8Array): Promise<void> {
    const outcomes = await this.#write(bytes);
    this.#end(outcomes.length === 0 ? { state: 'sent' } : endingOf(outcomes.at(-1)));
  }

  async sendMessage(draft: Draft, answers: Answers): Promise<void> {
    const ending = await followRounds(draft, {
      send: async (next) => {
        if (next !== draft) this.#taskId = asString(next.params?.['taskId']);
        return (await this.#write(lineFor(this.#client, next)))[0];
      },
      answer: (method, params) => answers.input(method, params, this.#abort.signal),
    });
    this.#end(ending.state === 'cancelled' && this.#client.run.isOver ? { state: 'ended' } : ending);
  }

  isWaitingOn(row: number): boolean {
    const isMine = row === this.view.row || this.#open.some(({ request }) => request.row === row);
    return isMine && this.view.state === 'pending';
  }

  cancel(): void {
    if (this.#taskId !== undefined) void this.#client.request('tasks/cancel', { taskId: this.#taskId });
    for (const { id, reply } of this.#open) if (!reply) this.#client.cancel(id);
    this.#abort.abort();
  }

  /** Whether the notification was about this call. */
  noteProgress({ params = {} }: Message): boolean {
    const { progressToken, progress: done, total, message } = params;
    const isMine = this.#open.some((exchange) => exchange.progressToken === progressToken);
    if (!isMine || progressToken === undefined || typeof done !== 'number') return false;
    this.view.progress = { done, total: typeof total === 'number' ? total : undefined, message: asString(message) };
    return true;
  }

  /** The user decides how long to wait. The report still notes when a host would have given up. */
  async #write(bytes: Uint8Array | string): Promise<Outcome[]> {
    const { analysis } = this.#client.run;
    const isFirst = this.#open.length === 0;
    this.#open = [];
    const stopObserving = analysis.observe(({ kind, exchange }) => {
      if (kind === 'request' && exchange?.asker === 'client') this.#open.push(exchange);
    });
    const waited = this.#client.send(bytes, { timeoutMs: Infinity });
    stopObserving();

    if (isFirst) {
      // Bytes that go on from an unfinished line have no row of their own.
      this.view.row = this.#open[0]?.request.row ?? Math.min(this.view.row, analysis.timeline.length - 1);
      this.view.sentUs = analysis.nowUs;
    }
    const outcomes = await waited;
    const last = outcomes.at(-1);
    this.reply = last && 'reply' in last ? last.reply.frame.text : undefined;
    return outcomes;
  }

  #end(ending: Ending): void {
    const { timeline } = this.#client.run.analysis;
    const reply = this.#open.at(-1)?.reply;
    const endRow = reply?.place.row ?? (ending.state === 'sent' ? this.view.row : timeline.length - 1);
    Object.assign(this.view, ending, { endRow, latencyUs: reply && reply.timeUs - this.view.sentUs });
  }
}
