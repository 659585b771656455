import { resultOf } from '../../core/protocol/message.ts';
import { asObject, asString, type JsonObject } from '../../core/text/json.ts';
import type { CallView, UserAnswer } from '../../core/wire/send.ts';
import type { Outcome } from '../waits.ts';
import { type Draft, readDraft, withParams } from './outgoing.ts';

const MAX_ROUNDS = 20;

export type Ending = Pick<CallView, 'state' | 'note'>;

/** Whoever makes a call: a person at the page, or the command line. */
export interface Caller {
  send(draft: Draft): Promise<Outcome | undefined>;
  /** For one of the requests in an `input_required` result. Undefined gives the call up. */
  answer(method: string, params: JsonObject): Promise<UserAnswer | undefined>;
}

export function endingOf(outcome: Outcome | undefined): Ending {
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

async function gather(requests: JsonObject | undefined, caller: Caller): Promise<{ inputResponses?: string } | Ending> {
  const responses: [string, JsonObject][] = [];
  for (const [key, request] of Object.entries(requests ?? {})) {
    const { method, params } = asObject(request) ?? {};
    const answer = await caller.answer(asString(method) ?? '', asObject(params) ?? {});
    if (answer === undefined) return { state: 'cancelled' };
    // A retry has no place for an error, and a client is free not to retry.
    if ('error' in answer) return { state: 'cancelled', note: `It was not retried: ${answer.error.message}.` };
    responses.push([key, answer.result]);
  }
  return { inputResponses: requests && JSON.stringify(Object.fromEntries(responses)) };
}

/** Sends a message and follows it to its end: through rounds of `input_required`, or to a task's result. */
export async function followRounds(draft: Draft, caller: Caller): Promise<Ending> {
  for (let next = draft, round = 1; ; round++) {
    const outcome = await caller.send(next);
    if (!next.isRequest) return { state: 'sent' };
    const result = outcome?.kind === 'result' ? resultOf(outcome.reply) : undefined;
    const taskId = next.params?.['task'] === undefined ? undefined : asString(asObject(result?.['task'])?.['taskId']);

    if (taskId !== undefined) {
      next = readDraft(JSON.stringify({ method: 'tasks/result', params: { taskId } }));
    } else if (result?.['resultType'] === 'input_required') {
      if (round === MAX_ROUNDS) return { state: 'error', note: `It still asks for input after ${MAX_ROUNDS} rounds.` };
      const gathered = await gather(asObject(result['inputRequests']), caller);
      if ('state' in gathered) return gathered;
      next = withParams(draft, { ...gathered, requestState: JSON.stringify(result['requestState']) });
    } else {
      return endingOf(outcome);
    }
  }
}
