import { runs } from '../core/advice/launch-words.ts';
import type { LaunchSpec } from '../process/launch-spec.ts';
import type { Run } from './run.ts';

/** These install or build into a shared folder as they start, which two of them at once can corrupt. */
const BUILDS_AS_IT_STARTS = /^(?:npx|pnpx|bunx|pipx|mvnw?|gradlew?|dotnet)$/;

export interface Tried<T> {
  value: T;
  hasCrashed: boolean;
}

export const canOverlap = (spec: LaunchSpec): boolean => !runs(spec, BUILDS_AS_IT_STARTS);

export function hasCrashed({ analysis: { lifetime } }: Run): boolean {
  return lifetime.exit !== undefined && lifetime.exit.code !== 0 && !lifetime.wasAskedToStop;
}

/**
 * Runs trials of one server at the same time where that is safe. One that crashed may only have met another's port or
 * lock, so it is tried again alone.
 */
export async function sideBySide<T>(spec: LaunchSpec, trials: (() => Promise<Tried<T>>)[]): Promise<T[]> {
  const overlapped = trials.length > 1 && canOverlap(spec) ? await Promise.all(trials.map((trial) => trial())) : [];
  const values: T[] = [];
  for (const [index, trial] of trials.entries()) {
    const first = overlapped[index];
    values.push((first && !first.hasCrashed ? first : await trial()).value);
  }
  return values;
}
