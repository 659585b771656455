import type { ExchangeState } from '../protocol/exchange.ts';
import type { Message } from '../protocol/message.ts';
import { isHandshakeMethod, LISTS } from '../protocol/methods.ts';
import { asObject } from '../text/json.ts';
import { visible } from '../text/visible.ts';
import type { Difference, ReplyChange, ReplyChanges, ReplyState } from './comparison.ts';
import { canonicalJson, differences, type Redacted } from './differences.ts';
import { isClientRequest, messagesAt, type Recorded, replyTo, requestName } from './recorded.ts';
import { MAX_COMPARED } from './summary.ts';

interface Request {
  row: number;
  message: Message;
}

/** What these results hold is compared by name, as the session and its lists. */
const isComparedElsewhere = (method: string | undefined): boolean =>
  isHandshakeMethod(method) || LISTS.some((list) => list.method === method);

function requestRows({ analysis }: Recorded): Map<string | undefined, number[]> {
  const byMethod = new Map<string | undefined, number[]>();
  for (let row = 0; row < analysis.timeline.length; row++) {
    if (!isClientRequest(analysis, row)) continue;
    const method = analysis.timeline.methodOf(row);
    const rows = byMethod.get(method);
    if (!rows) byMethod.set(method, [row]);
    else if (rows.length <= MAX_COMPARED) rows.push(row);
  }
  return byMethod;
}

/** Equal for requests that ask the same, whoever asks, and whatever handles the server gave out. */
function keyOf({ method, params }: Message): string {
  if (isHandshakeMethod(method)) return '';
  return canonicalJson({ ...params, _meta: undefined, cursor: undefined, requestState: undefined, taskId: undefined });
}

function* requestsOn(recorded: Recorded, rows: number[]): Generator<Request> {
  for (const row of rows.slice(0, MAX_COMPARED)) {
    const message = messagesAt(recorded, row).find(({ kind }) => kind === 'request');
    if (message) yield { row, message };
  }
}

/** Pairs the first of each request with the first, the second with the second, and so on. */
function* pairs(earlier: Iterable<Request>, later: Request[]): Generator<[Request, Request]> {
  const unpaired = new Map<string, Request[]>();
  for (const request of later.toReversed()) {
    const key = keyOf(request.message);
    const same = unpaired.get(key);
    if (same) same.push(request);
    else unpaired.set(key, [request]);
  }
  let left = later.length;
  for (const request of earlier) {
    const partner = unpaired.get(keyOf(request.message))?.pop();
    if (!partner) continue;
    yield [request, partner];
    if (--left === 0) return;
  }
}

function outcomeOf(recorded: Recorded, { row, message }: Request, state: ExchangeState) {
  const reply = replyTo(recorded, row, message);
  const kind: ReplyState = !reply ? 'none' : state === 'lost' ? 'lost' : reply.kind === 'error' ? 'error' : 'result';
  return { kind, reply: reply?.frame.isExact ? reply : undefined };
}

function contentDifferences(
  method: string | undefined,
  before: Message,
  after: Message,
  redacted: Redacted,
): Difference[] {
  if (before.frame.text === after.frame.text) return [];
  if (before.kind === 'error' || after.kind === 'error')
    return differences({ error: before.body['error'] }, { error: after.body['error'] }, redacted);
  const contentOf = ({ body: { result } }: Message) =>
    asObject(result) ? { ...asObject(result), _meta: undefined, requestState: undefined } : result;
  return isComparedElsewhere(method) ? [] : differences(contentOf(before), contentOf(after), redacted);
}

export function compareReplies(before: Recorded, after: Recorded, redacted: Redacted): ReplyChanges {
  const [earlierRows, laterRows] = [requestRows(before), requestRows(after)];
  const [earlierState, laterState] = [before.analysis.waiting.statesByRow(), after.analysis.waiting.statesByRow()];
  const changed = new Map<string, ReplyChange>();
  let [compared, isPartial] = [0, false];

  for (const [method, rows] of laterRows) {
    const others = earlierRows.get(method);
    if (!others) continue;
    isPartial ||= Math.max(rows.length, others.length) > MAX_COMPARED && !isComparedElsewhere(method);
    for (const [earlier, later] of pairs(requestsOn(before, others), [...requestsOn(after, rows)])) {
      if (earlierState(earlier.row) === 'pending' || laterState(later.row) === 'pending') continue;
      compared += 1;
      const was = outcomeOf(before, earlier, earlierState(earlier.row));
      const is = outcomeOf(after, later, laterState(later.row));
      const found = was.reply && is.reply ? contentDifferences(method, was.reply, is.reply, redacted) : [];
      if (was.kind === is.kind && found.length === 0) continue;

      const name = visible(requestName(later.message));
      const key = `${was.kind} ${is.kind} ${name}`;
      const first = { name, row: later.row, count: 0, before: was.kind, after: is.kind, differences: found };
      const change = changed.get(key) ?? first;
      change.count += 1;
      changed.set(key, change);
    }
  }
  return { compared, isPartial, changed: [...changed.values()].toSorted((a, b) => a.row - b.row) };
}
