import { existsSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import type { Analysis } from '../../core/analysis.ts';
import type { EventOf } from '../../core/capture/events.ts';
import { type Comparison, isExplainableByHost } from '../../core/wire/hosts.ts';
import type { LaunchSpec } from '../../process/launch-spec.ts';
import type { FollowedCapture } from '../../store/followed-capture.ts';
import { converse } from '../conversation.ts';
import { type TrialOptions, withTrial } from '../trial.ts';
import { type Difference, differencesBetween, namesOf, withDifferences } from './difference.ts';
import { smallestSubset } from './smallest-subset.ts';

/** How much longer than the shell's launch any other may take. */
const PATIENCE_MS = 5000;

/** One command, as its host starts it and as the shell does. */
export interface Launches {
  host: LaunchSpec;
  shell: LaunchSpec;
}

type Works = (spec: LaunchSpec) => Promise<boolean>;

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
function mentioned(differences: Difference[], { output }: Analysis): Difference[] {
  const words = new Set(output.lines().flatMap(({ text }) => text.match(/\w+/g) ?? []));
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
  const likely = mentioned(all, analysis);
  const needed = await smallestSubset((await isEnough(likely)) ? likely : all, isEnough);
  return (await isEnough(needed)) ? needed : undefined;
}

/** The command's relative paths, if making them absolute lets it work in the host's folder. */
async function pathsToSpellOut(spec: LaunchSpec, folder: string, works: Works) {
  const written = spec.asWritten ?? spec;
  const words = [...(/[\\/]/.test(written.command) ? [written.command] : []), ...written.args];
  const paths = words
    .filter((word) => /[\\/.]/.test(word) && !isAbsolute(word) && existsSync(resolve(folder, word)))
    .map((word) => ({ written: word, absolute: resolve(folder, word) }));
  const spelledOut = (word: string) => paths.find((path) => path.written === word)?.absolute ?? word;
  const changed = { ...spec, command: spelledOut(spec.command), args: spec.args.map(spelledOut) };
  return paths.length > 0 && (await works(changed)) ? paths : undefined;
}

async function toEvidence(needed: Difference[], launches: Launches, works: Works) {
  const [cwd] = namesOf(needed, 'cwd');
  const inHostFolder = { ...withDifferences(launches.host, launches.shell, needed), cwd: launches.host.cwd };
  return {
    event: 'host-environment',
    variables: namesOf(needed, 'variable'),
    pathEntries: namesOf(needed, 'path-entry'),
    cwd,
    paths: cwd === undefined ? undefined : await pathsToSpellOut(inHostFolder, cwd, works),
  } satisfies EventOf<'host-environment'>;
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
