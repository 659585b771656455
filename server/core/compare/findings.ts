import type { Analysis } from '../analysis.ts';
import { SETTLE_MS } from '../capture/format.ts';
import { exchangeName } from '../protocol/exchange.ts';
import { isHandshakeMethod } from '../protocol/methods.ts';
import type { Finding } from '../report/finding.ts';
import { duration, quote } from '../report/wording.ts';
import type { FindingChanges } from './comparison.ts';
import { isClientRequest, messagesAt, type Recorded, requestName } from './recorded.ts';

/** How many places of one finding are traced to the request that brought them out. */
const MAX_TRACED_PLACES = 200;
/** These are known before the server has said anything. */
const KNOWN_AT_LAUNCH = new Set(['command-not-found', 'cwd-not-found', 'command-not-runnable', 'stale-build']);

const rootCauses = (analysis: Analysis): Finding[] =>
  analysis.report().findings.filter(({ causedBy, severity }) => causedBy === undefined && severity !== 'info');

/** The request that a row is, answers or follows. */
function requestBehind(analysis: Analysis, row: number): number | undefined {
  const partner = analysis.timeline.partnerOf(row);
  if (partner !== undefined && isClientRequest(analysis, partner)) return partner;
  for (let earlier = row; earlier >= 0; earlier--) if (isClientRequest(analysis, earlier)) return earlier;
  return undefined;
}

/** For the first places of a finding, the rows of their requests. One pass, however far apart they are. */
function requestsBehind(analysis: Analysis, { id, row, count }: Finding): Set<number> {
  const first = row === undefined ? undefined : requestBehind(analysis, row);
  const requests = new Set(first === undefined ? [] : [first]);
  if (row === undefined || count === 1) return requests;
  const { marks, timeline } = analysis;
  for (let next = row + 1, latest = first; next < timeline.length && requests.size < MAX_TRACED_PLACES; next++) {
    if (isClientRequest(analysis, next)) latest = next;
    if (latest !== undefined && marks.has(next) && marks.of(next).some(({ finding }) => finding === id))
      requests.add(latest);
  }
  return requests;
}

/** Whether it came out of the blue, well after the last reply, as the output of a timer does. */
function cameWhileIdle({ timeline }: Analysis, request: number | undefined, { timeUs }: Finding): boolean {
  const reply = request === undefined ? undefined : timeline.partnerOf(request);
  return reply !== undefined && timeUs - timeline.timeOf(reply) > SETTLE_MS * 1000;
}

/** Why the later run says nothing about a finding, if it did not get as far as the earlier one. */
function whyUntested(finding: Finding, before: Recorded, after: Analysis): string | undefined {
  if (after.lifetime.spawnFailure) return 'The server did not start this time.';
  if (KNOWN_AT_LAUNCH.has(finding.rule)) return undefined;

  const stats = new Map(after.latencies.all().map((entry) => [exchangeName(entry), entry]));
  if (![...stats.values()].some(({ replies }) => replies > 0)) return 'The server answered nothing this time.';
  const { stdinClosedUs = Infinity } = before.analysis.lifetime;
  if (finding.rule === 'ignores-eof' || (finding.method === undefined && finding.timeUs >= stdinClosedUs)) {
    const wasShutDown = after.lifetime.isOver && after.lifetime.stdinClosedUs !== undefined;
    return wasShutDown ? undefined : 'It shows when the server is stopped.';
  }

  const requests = [...requestsBehind(before.analysis, finding)];
  for (const request of requests.flatMap((row) => messagesAt(before, row).slice(0, 1))) {
    const name = requestName(request);
    const tried = stats.get(name);
    if (isHandshakeMethod(request.method) && finding.method === undefined) continue;
    if (!tried) return `It came with ${quote(name)}, which was not sent this time.`;
    if (tried.replies === 0) return `It came with ${quote(name)}, which has no reply this time.`;
  }
  return cameWhileIdle(before.analysis, requests[0], finding) && after.nowUs < finding.timeUs
    ? `It came after ${duration(finding.timeUs)}, and this run is shorter.`
    : undefined;
}

/** A finding is fixed only if the later run did again what brought it out. */
export function compareFindings(before: Recorded, after: Analysis): FindingChanges {
  const earlier = new Set(rootCauses(before.analysis).map(({ id }) => id));
  const later = new Set(rootCauses(after).map(({ id }) => id));
  const changes: FindingChanges = { fixed: [], remaining: [], new: [], untested: [] };
  for (const finding of rootCauses(after)) changes[earlier.has(finding.id) ? 'remaining' : 'new'].push(finding);
  for (const finding of rootCauses(before.analysis)) {
    if (later.has(finding.id)) continue;
    const reason = whyUntested(finding, before, after);
    if (reason === undefined) changes.fixed.push(finding);
    else changes.untested.push({ finding, reason });
  }
  return changes;
}
