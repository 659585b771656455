import type { Handshake } from '../../core/capture/format.ts';
import { messagesAt, messagesIn, type Recorded, replyTo, requestName } from '../../core/compare/recorded.ts';
import { type Message, resultOf } from '../../core/protocol/message.ts';
import { type Era, isHandshakeMethod, LISTS } from '../../core/protocol/methods.ts';
import type { JsonObject } from '../../core/text/json.ts';
import { visible } from '../../core/text/visible.ts';
import { UserError } from '../../core/user-error.ts';
import type { ReplayPreview } from '../../core/wire/replay.ts';
import { CLIENT_INFO } from '../client.ts';
import { type Handles, issuedHandles, usesHandle } from './handles.ts';
import { type Write, writesOf } from './writes.ts';

const MAX_SCRIPT_BYTES = 500e6;
/** A client that sends one of these again and again is replayed this far. */
const MAX_REPEATS = 16;
const OPENING = new Set([
  'initialize',
  'server/discover',
  'notifications/initialized',
  'initialized',
  'logging/setLevel',
]);

export const listOf = (method: string | undefined) => LISTS.find((list) => list.method === method);

export type RecordedCall = Pick<Message, 'kind' | 'id' | 'method' | 'params'>;

/** What the recorded client wrote in one go: as a rule, one message. */
export interface Step {
  /** Wire text, with its framing. */
  text: string;
  calls: RecordedCall[];
  /** The indexes of the steps whose replies the client had before it sent this one. */
  awaits: number[];
  /** Whether it may stay unanswered: a subscription, or a request that the client withdrew. */
  isExcused: boolean;
  /** For a probe that the recorded server ignored, how long the client gave it. */
  patienceMs?: number;
  /** What the recorded server gave out in its reply. */
  issued?: Handles;
}

/** The recorded client's reply to a request of the server's. */
export interface RecordedAnswer {
  request: RecordedCall;
  text: string;
}

/** One side of a recorded conversation. It needs its capture no more, and can be played any number of times. */
export interface Script {
  steps: Step[];
  answers: RecordedAnswer[];
  /** The requests that it leaves out. */
  omitted: number;
  /** How to open the session, when the recording does not. */
  handshake: Handshake;
  era: Era | undefined;
  clientCapabilities: JsonObject | undefined;
  serverCapabilities: JsonObject | undefined;
  /** Whether the client would have asked for more lists, had the server let it or declared them. */
  wantsAllLists: boolean;
}

const callOf = ({ kind, id, method, params }: Message): RecordedCall => ({ kind, id, method, params });

/** Picks the handshake, and the first time that each list was read. */
class Opening {
  readonly #counts = new Map<string, number>();
  readonly #finishedLists = new Set<string>();

  /** Decided without reading the message, so that the rest of a long capture costs nothing. */
  mayHold(method = ''): boolean {
    if (listOf(method)) return !this.#finishedLists.has(method);
    return OPENING.has(method) && (this.#counts.get(method) ?? 0) < MAX_REPEATS;
  }

  takes(calls: RecordedCall[]): boolean {
    for (const { method = '', params } of calls) {
      if (listOf(method) && this.#counts.has(method) && params?.['cursor'] === undefined)
        this.#finishedLists.add(method);
    }
    if (!calls.every(({ method }) => this.mayHold(method))) return false;
    for (const { method = '' } of calls) this.#counts.set(method, (this.#counts.get(method) ?? 0) + 1);
    return true;
  }
}

function readSteps(recorded: Recorded, writes: Write[], sendsAll: boolean): Map<Write, Step> {
  const { capture, analysis } = recorded;
  const { timeline, exchanges, waiting } = analysis;
  const excusedRows = new Set(
    [...exchanges.client.open.values()].filter((open) => waiting.isExcused(open)).map(({ request }) => request.row),
  );
  const opening = new Opening();
  const steps = new Map<Write, Step>();
  for (const [index, write] of writes.entries()) {
    const { row, offset, length } = write;
    if (!sendsAll && !opening.mayHold(timeline.methodOf(row))) continue;
    const text = capture.readText('stdin', offset, length);
    const calls = messagesIn(text, 'stdin').map(callOf);
    if (!sendsAll && !opening.takes(calls)) continue;

    const isExcused = excusedRows.has(row);
    const isIgnoredProbe = isExcused && isHandshakeMethod(calls[0]?.method);
    const waitedUs = timeline.timeOf(writes[index + 1]?.row ?? row) - timeline.timeOf(row);
    const patienceMs = isIgnoredProbe ? waitedUs / 1000 : undefined;
    steps.set(write, { text, calls, awaits: [], isExcused: isExcused && !isIgnoredProbe, patienceMs });
  }
  return steps;
}

/** A request is awaited where its reply came. If none did, the client is taken to have waited for it at once. */
function linkSteps({ analysis: { timeline } }: Recorded, steps: Map<Write, Step>): void {
  const replies = [...steps]
    .flatMap(([{ row }, { isExcused }], index) => (isExcused ? [] : { row: timeline.partnerOf(row) ?? row, index }))
    .toSorted((a, b) => b.row - a.row);
  for (const [{ row }, { awaits }] of steps) {
    for (let reply = replies.at(-1); reply && reply.row < row; reply = replies.at(-1)) {
      awaits.push(reply.index);
      replies.pop();
    }
  }
}

function noteHandles(recorded: Recorded, steps: Map<Write, Step>): void {
  const methods = new Set(
    [...steps.values()].flatMap(({ calls }) => calls.filter(usesHandle).map(({ method }) => method)),
  );
  const usesTasks = [...methods].some((method) => method?.startsWith('tasks/'));
  for (const [{ row }, step] of steps) {
    const [call] = step.calls;
    const reply = call && (usesTasks || methods.has(call.method)) ? replyTo(recorded, row, call) : undefined;
    if (reply) step.issued = issuedHandles(resultOf(reply));
  }
}

function readAnswers(recorded: Recorded, replies: Write[], beforeRow: number): RecordedAnswer[] {
  const { capture, analysis } = recorded;
  let hasRoots = false;
  return replies.flatMap(({ row, offset, length }) => {
    const method = analysis.timeline.methodOf(row);
    const isFirstRoots = method === 'roots/list' && !hasRoots;
    hasRoots ||= isFirstRoots;
    const requestRow = row < beforeRow || isFirstRoots ? analysis.timeline.partnerOf(row) : undefined;
    const request =
      requestRow === undefined ? undefined : messagesAt(recorded, requestRow).find((found) => found.method === method);
    return request ? [{ request: callOf(request), text: capture.readText('stdin', offset, length) }] : [];
  });
}

/** The requests that are more than the opening, and so may have side effects. */
export function callsOf({ steps }: Script): ReplayPreview['calls'] {
  const counts = new Map<string, number>();
  for (const call of steps.flatMap(({ calls }) => calls)) {
    if (call.kind !== 'request' || OPENING.has(call.method ?? '') || listOf(call.method)) continue;
    const name = visible(requestName(call));
    counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return [...counts].map(([name, count]) => ({ name, count }));
}

/** The client's side of a capture: its handshake and lists, or all of it. Calls from `beforeRow` on are left out. */
export function readScript(recorded: Recorded, sendsAll: boolean, beforeRow = Infinity): Script {
  const { header, session, timeline, waiting } = recorded.analysis;
  if (sendsAll && recorded.analysis.sizeOf('stdin') > MAX_SCRIPT_BYTES)
    throw new UserError(
      'The client sent more than 500 MB, which is too much to send again. Replay the handshake only.',
    );

  const { calls, replies } = writesOf(recorded);
  const steps = readSteps(
    recorded,
    calls.filter(({ row }) => row < beforeRow),
    sendsAll,
  );
  linkSteps(recorded, steps);
  noteHandles(recorded, steps);
  const omitted = calls.filter((write) => !steps.has(write) && timeline.kindOf(write.row) === 'request');
  if (steps.size === 0 && omitted.length > 0 && !session.isMcp && !sendsAll)
    throw new UserError('This capture has no handshake to replay. Send all of its requests instead (--all).');

  const stateOf = waiting.statesByRow();
  const brokeOff = [...steps].some(
    ([{ row }, { patienceMs }]) =>
      timeline.kindOf(row) === 'request' &&
      patienceMs === undefined &&
      ['lost', 'unanswered', 'pending'].includes(stateOf(row)),
  );
  return {
    steps: [...steps.values()],
    answers: readAnswers(recorded, replies, omitted[0]?.row ?? Infinity),
    omitted: omitted.length,
    handshake: header.handshake ?? session.attempts[0]?.era ?? 'auto',
    era: session.era,
    clientCapabilities: session.clientCapabilities,
    serverCapabilities: session.serverCapabilities,
    wantsAllLists: brokeOff || session.revision === undefined || session.client?.name === CLIENT_INFO.name,
  };
}
