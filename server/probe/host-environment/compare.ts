import type { Analysis } from '../../core/analysis.ts';
import { type Comparison, isExplainableByHost } from '../../core/wire/hosts.ts';
import type { LaunchSpec } from '../../process/launch-spec.ts';
import type { FollowedCapture } from '../../store/followed-capture.ts';
import { converse } from '../conversation.ts';
import { type TrialOptions, withTrial } from '../trial.ts';
import { type Difference, differencesBetween, type Launches, withDifferences } from './difference.ts';
import { toEvidence, type Works } from './evidence.ts';
import { smallestSubset } from './smallest-subset.ts';

/** How much longer than the shell's launch any other may take. */
const PATIENCE_MS = 5000;

/** By rule, the variables whose absence shows without being named. */
const SUSPECTS: Partial<Record<string, string[]>> = {
  'unflushed-output': ['PYTHONUNBUFFERED'],
  'invalid-utf8': ['PYTHONUTF8', 'PYTHONIOENCODING', 'LANG', 'LC_ALL', 'LC_CTYPE'],
};

/** Whether the server opens a session and gives its lists, in a way that a host could read. */
function connects(spec: LaunchSpec, options: TrialOptions): Promise<boolean> {
  return withTrial(spec, options, async (client, { analysis }) => {
    await converse(client, options);
    const { session, exchanges } = analysis;
    const isAnswered = session.revision !== undefined && exchanges.client.open.size === 0;
    return isAnswered && !analysis.report().findings.some(({ isBlocking }) => isBlocking);
  });
}

/** A server that lacks a variable mostly says which, and trying that first saves most of the runs. */
function suspected(differences: Difference[], analysis: Analysis): Difference[] {
  const said = analysis.output.lines().flatMap(({ text }) => text.match(/\w+/g) ?? []);
  const words = new Set([...said, ...(SUSPECTS[analysis.report().verdict?.rule ?? ''] ?? [])]);
  return differences.filter(({ kind, name }) => kind === 'variable' && words.has(name));
}

/** The differences that the server needs, or `undefined` when it is not they that decide. */
async function narrow({ host, shell }: Launches, analysis: Analysis, works: Works): Promise<Difference[] | undefined> {
  const tried = new Map<string, boolean>();
  async function isEnough(subset: Difference[]): Promise<boolean> {
    const key = JSON.stringify(subset.map(({ kind, name }) => `${kind} ${name}`).toSorted());
    const result = tried.get(key) ?? (await works(withDifferences(host, shell, subset)));
    tried.set(key, result);
    return result;
  }
  if (await isEnough([])) return undefined;
  const all = differencesBetween(host, shell);
  const likely = suspected(all, analysis);
  const needed = await smallestSubset((await isEnough(likely)) ? likely : all, isEnough);
  return (await isEnough(needed)) ? needed : undefined;
}

/**
 * Finds by experiment what a server that failed under its host needs from the shell, and adds that to its capture.
 * The runs hand it variables that the host withheld, so the user must have agreed. They call no tool.
 */
export async function compareWithShell(
  followed: FollowedCapture,
  launches: Launches,
  { signal, onRerun }: { signal?: AbortSignal; onRerun?: (announcement: string) => void } = {},
): Promise<Comparison> {
  const { analysis } = followed;
  if (!isExplainableByHost(analysis.report())) return 'nothing-failed';
  const { timeoutMs, handshake: recorded = 'none' } = analysis.header;
  const handshake = recorded === 'none' ? 'auto' : recorded;

  onRerun?.("Running it again with your shell's environment.");
  const startMs = performance.now();
  const worksInShell = await connects(launches.shell, { handshake, timeoutMs, signal });
  if (signal?.aborted) return 'interrupted';
  if (!worksInShell) return 'fails-in-shell-too';

  onRerun?.('It works there. Running it a few more times, to find which difference matters.');
  const patienceMs = Math.min(timeoutMs, Math.ceil(performance.now() - startMs) + PATIENCE_MS);
  const works: Works = (spec) => connects(spec, { handshake, timeoutMs: patienceMs, signal });
  const needed = await narrow(launches, analysis, works);
  const evidence = needed && (await toEvidence(needed, launches, works));
  if (signal?.aborted) return 'interrupted';
  if (!evidence) return 'not-reproduced';
  followed.addEvidence(evidence);
  return 'explained';
}
