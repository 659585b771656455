import type { Analysis } from '../analysis.ts';
import type { Session } from '../protocol/session.ts';
import type { Report } from '../report/finding.ts';
import { RULES } from '../report/rules.ts';
import { isObject } from '../text/json.ts';
import type { Summary, WaitingSummary } from '../wire/capture-state.ts';

const MAX_DEPTH = 100;
const MAX_STRING_LENGTH = 100_000;

/** A copy of what a server sent that is safe to serialise, however deep or long it was. */
function bounded<Value>(value: Value, depth = 0): Value {
  if (typeof value === 'string') return value.slice(0, MAX_STRING_LENGTH) as Value;
  if (typeof value !== 'object' || value === null) return value;
  if (depth === MAX_DEPTH) return {} as Value;
  if (!isObject(value)) return (value as unknown[]).map((item) => bounded(item, depth + 1)) as Value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, bounded(item, depth + 1)])) as Value;
}

/** Gives the same copy for as long as the object's members are the same ones, so a large one is compared at once. */
function copier<Value extends object>(): (value: Value) => Value {
  let last: { members: unknown[]; copy: Value } | undefined;
  return (value) => {
    const members: unknown[] = Object.values(value);
    if (last?.members.length !== members.length || last.members.some((member, at) => member !== members[at])) {
      last = { members, copy: bounded(value) };
    }
    return last.copy;
  };
}

function waitingOf({ waiting, exchanges }: Analysis): WaitingSummary {
  const unansweredCount = exchanges.client.moreLost.rows.size + exchanges.server.moreLost.rows.size;
  const summary: WaitingSummary = { pendingCount: 0, unansweredCount };
  for (const exchange of waiting.unresolved()) {
    const state = waiting.stateOf(exchange);
    if (state === 'lost' || state === 'unanswered') summary.unansweredCount++;
    if (state !== 'pending') continue;
    summary.pendingCount++;
    if (!summary.oldest && exchange.asker === 'client' && !waiting.isExcused(exchange)) {
      summary.oldest = { method: exchange.method, sinceUs: exchange.sentUs };
    }
  }
  return summary;
}

function rulesOf({ findings }: Report): Summary['rules'] {
  const ids = new Set(findings.map(({ rule }) => rule));
  return RULES.filter(({ id }) => ids.has(id)).map(({ id, stage, explanation }) => ({ id, stage, explanation }));
}

/** Returns a function that describes the analysis as it stands. */
export function summariser(analysis: Analysis): () => Summary {
  const { fingerprints: _, ...header } = analysis.header;
  const copySession = copier<Summary['session']>();
  const copyLists = copier<Session['lists']>();
  return () => {
    const { isMcp, era, revision, client, server, clientCapabilities, serverCapabilities, instructions } =
      analysis.session;
    const report = analysis.report();
    const { exit } = analysis.lifetime;
    return {
      header,
      report,
      rules: rulesOf(report),
      nowUs: analysis.nowUs,
      sizes: { stdin: analysis.sizeOf('stdin'), stdout: analysis.sizeOf('stdout'), stderr: analysis.sizeOf('stderr') },
      exit: exit ? { code: exit.code, signal: exit.signal } : null,
      session: copySession({
        isMcp,
        era,
        revision,
        client,
        server,
        clientCapabilities,
        serverCapabilities,
        instructions,
      }),
      lists: copyLists(analysis.session.lists),
      stats: analysis.latencies.all(),
      waiting: waitingOf(analysis),
    };
  };
}
