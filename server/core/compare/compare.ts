import type { Analysis } from '../analysis.ts';
import { exchangeName } from '../protocol/exchange.ts';
import { LISTS } from '../protocol/methods.ts';
import type { Session } from '../protocol/session.ts';
import { asString, type JsonObject } from '../text/json.ts';
import { visible } from '../text/visible.ts';
import type { Comparison, Difference, LatencyChange, ListChange } from './comparison.ts';
import { differences, type Redacted } from './differences.ts';
import { compareFindings } from './findings.ts';
import type { Recorded } from './recorded.ts';
import { holdsPlaceholder } from './removed.ts';
import { compareReplies } from './replies.ts';

/** Two runs of one server differ by this much, so a trend has to exceed both. */
const NOISE = { ratio: 2, us: 100_000 };

const isExport = ({ analysis }: Recorded): boolean => analysis.header.redacted !== undefined;

function compareSessions(before: Session, after: Session, redacted: Redacted): Difference[] {
  const said = ({ revision, server, serverCapabilities, instructions }: Session) => ({
    protocolVersion: revision,
    server,
    capabilities: serverCapabilities,
    instructions,
  });
  // A server that never finished its handshake has not changed its mind.
  return before.revision === undefined || after.revision === undefined
    ? []
    : differences(said(before), said(after), redacted);
}

function byName(items: JsonObject[]): Map<string, JsonObject> {
  return new Map(items.map((item) => [asString(item['uri'] ?? item['uriTemplate'] ?? item['name']) ?? '', item]));
}

function compareLists(before: Session, after: Session, redacted: Redacted): ListChange[] {
  return LISTS.flatMap(({ key: list, capability }) => {
    // A list that nobody asked for is unknown, unless the server said that it has none.
    const [earlier, later] = [before, after].map(({ lists, serverCapabilities }) => {
      const items = lists[list] ?? (serverCapabilities && !serverCapabilities[capability] ? [] : undefined);
      return items && byName(items);
    });
    if (!earlier || !later) return [];
    const keys = [...new Set([...later.keys(), ...earlier.keys()])];
    // A name that an export changed could be any name of the other list.
    const canTellAbsence = !redacted.includes(true) || !keys.some(holdsPlaceholder);
    return keys.flatMap((key): ListChange[] => {
      const [was, is, name] = [earlier.get(key), later.get(key), visible(key)];
      if (!was || !is) return canTellAbsence ? [{ list, name, change: is ? 'added' : 'removed', differences: [] }] : [];
      const found = differences(was, is, redacted);
      return found.length > 0 ? [{ list, name, change: 'changed', differences: found }] : [];
    });
  });
}

function meanLatencies({ latencies, exchanges }: Analysis): Map<string, number> {
  const answered = latencies.all().filter(({ replies, method }) => replies > 0 && exchanges.hasSent('client', method));
  return new Map(answered.map((stats) => [exchangeName(stats), Math.round(stats.totalUs / stats.replies)]));
}

function compareLatency(before: Analysis, after: Analysis): LatencyChange[] {
  const earlier = meanLatencies(before);
  return [...meanLatencies(after)].flatMap(([name, afterUs]): LatencyChange[] => {
    const beforeUs = earlier.get(name);
    if (beforeUs === undefined) return [];
    const [least, most] = [Math.min(beforeUs, afterUs), Math.max(beforeUs, afterUs)];
    const isNoise = most < least * NOISE.ratio || most - least < NOISE.us;
    const trend = afterUs < beforeUs ? 'faster' : 'slower';
    return [{ name: visible(name), beforeUs, afterUs, trend: isNoise ? undefined : trend }];
  });
}

/** What changed from one capture to another. They need not be of the same client, or even the same server. */
export function compareCaptures(before: Recorded, after: Recorded): Comparison {
  const redacted: Redacted = [isExport(before), isExport(after)];
  return {
    findings: compareFindings(before, after.analysis),
    session: compareSessions(before.analysis.session, after.analysis.session, redacted),
    lists: compareLists(before.analysis.session, after.analysis.session, redacted),
    replies: compareReplies(before, after, redacted),
    latency: compareLatency(before.analysis, after.analysis),
  };
}
