import type { Analysis } from '../../core/analysis.ts';
import { isHandshakeMethod } from '../../core/protocol/methods.ts';
import { listedUpTo } from '../../core/report/listed-up-to.ts';
import { duration, nameOf, plural } from '../../core/report/wording.ts';
import { formatCount } from '../../core/text/count.ts';

const MAX_NAMED = 5;

function countLost({ exchanges: { client, server }, waiting }: Analysis): number {
  const inDetail = [...waiting.unresolved()].filter((exchange) => waiting.stateOf(exchange) === 'lost');
  return inDetail.length + client.moreLost.rows.size + server.moreLost.rows.size;
}

function slowestReply(analysis: Analysis, replies: number): string | undefined {
  // A reply that sat in a buffer took as long as the client cared to wait, which says nothing of the server's speed.
  if (replies === 0 || analysis.report().findings.some(({ rule }) => rule === 'unflushed-output')) return undefined;
  const slowest = analysis.latencies
    .all()
    .filter((stats) => stats.replies > 0)
    .reduce((a, b) => (b.maxUs > a.maxUs ? b : a));
  const first = analysis.exchanges.firstAnswered;
  const isFirst =
    first?.reply && first.method === slowest.method && first.reply.timeUs - first.sentUs === slowest.maxUs;
  const name = replies > 1 ? `the slowest reply, to ${nameOf(slowest)},` : `the reply to ${nameOf(slowest)}`;
  return `${name} took ${duration(slowest.maxUs)}${isFirst && first.request.row === 0 ? ' with start-up' : ''}`;
}

/** "3 requests, 2 answered, 1 with a damaged reply; the slowest reply, to `initialize`, took 311 ms with start-up". */
export function formatTraffic(analysis: Analysis): string {
  const all = analysis.latencies.all();
  const requests = all.reduce((sum, stats) => sum + stats.requests, 0);
  const replies = all.reduce((sum, stats) => sum + stats.replies, 0);
  if (requests === 0) return 'no requests';
  const lost = countLost(analysis);
  const damaged = lost > 0 ? `, ${formatCount(lost)} with a damaged reply` : '';
  const hasSession = analysis.session.revision !== undefined;
  const refused = all.filter(({ method, errors }) => errors > 0 && !(isHandshakeMethod(method) && hasSession));
  return [
    `${plural(requests, 'request')}, ${formatCount(Math.max(0, replies - lost))} answered${damaged}`,
    slowestReply(analysis, replies),
    refused.length > 0 && `an error came back from ${listedUpTo(MAX_NAMED, refused.map(nameOf))}`,
  ]
    .filter(Boolean)
    .join('; ');
}
