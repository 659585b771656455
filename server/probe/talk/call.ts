import type { Exchange } from '../../core/protocol/exchange.ts';
import { type Message, resultOf } from '../../core/protocol/message.ts';
import { asObject, asString, type JsonObject } from '../../core/text/json.ts';
import type { CallView } from '../../core/wire/send.ts';
import type { Client, Outcome } from '../client.ts';
import type { Answers } from './answers.ts';
import { type Draft, lineFor, readDraft, withParams } from './outgoing.ts';

const MAX_ROUNDS = 20;

type Ending = Pick<CallView, 'state' | 'note'>;

/** One thing that the user sent, followed to its end: through rounds of `input_required`, or to a task's result. */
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
    this.#end(await this.#converse(draft, answers));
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

  async #converse(draft: Draft, answers: Answers): Promise<Ending> {
    for (let next = draft, round = 1; ; round++) {
      const [outcome] = await this.#write(lineFor(this.#client, next));
      if (!next.isRequest) return { state: 'sent' };
      const result = outcome?.kind === 'result' ? resultOf(outcome.reply) : undefined;
      const taskId = next.params?.['task'] === undefined ? undefined : asString(asObject(result?.['task'])?.['taskId']);

      if (taskId !== undefined) {
        this.#taskId = taskId;
        next = readDraft(JSON.stringify({ method: 'tasks/result', params: { taskId } }));
      } else if (result?.['resultType'] === 'input_required') {
        if (round === MAX_ROUNDS)
          return { state: 'error', note: `It still asks for input after ${MAX_ROUNDS} rounds.` };
        const gathered = await this.#gather(asObject(result['inputRequests']), answers);
        if ('state' in gathered) return gathered;
        next = withParams(draft, { ...gathered, requestState: JSON.stringify(result['requestState']) });
      } else {
        return endingOf(outcome);
      }
    }
  }

  async #gather(
    requests: JsonObject | undefined,
    answers: Answers,
  ): Promise<{ inputResponses: string | undefined } | Ending> {
    const responses: [string, JsonObject][] = [];
    for (const [key, request] of Object.entries(requests ?? {})) {
      const { method, params } = asObject(request) ?? {};
      const answer = await answers.input(asString(method) ?? '', asObject(params) ?? {}, this.#abort.signal);
      if (answer === undefined) return { state: this.#client.run.isOver ? 'ended' : 'cancelled' };
      // A retry has no place for an error, and a client is free not to retry.
      if ('error' in answer) return { state: 'cancelled', note: `It was not retried: ${answer.error.message}.` };
      responses.push([key, answer.result]);
    }
    return { inputResponses: requests && JSON.stringify(Object.fromEntries(responses)) };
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

function endingOf(outcome: Outcome | undefined): Ending {
  if (outcome === undefined) {
    return {
      state: 'ended',
      note: 'The server cannot read it as a request. Earlier raw bytes may lack their newline.',
    };
  }
  if (!('reply' in outcome)) return { state: outcome.kind === 'cancelled' ? 'cancelled' : 'ended' };
  const hasFailed = outcome.kind === 'error' || resultOf(outcome.reply)?.['isError'] === true;
  const note = outcome.reply.frame.fate.damage && 'This reply was recovered. A real client could not have read it.';
  return { state: hasFailed ? 'error' : 'result', note };
}
