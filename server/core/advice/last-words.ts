import type { FaultGroup } from '../report/fault-log.ts';
import type { Conclusions, Facts } from '../report/rule.ts';
import { findCrashCause } from './crash-causes.ts';
import { writerOf } from './writers.ts';

/**
 * The finding that stray output is only a symptom of, when it is how a server said that it could not work. What a known
 * logger or launcher prints would stay after that is fixed, so it is a fault of its own.
 */
export function failureBehind(
  { first, samples }: FaultGroup,
  facts: Facts,
  { silenceCause }: Conclusions,
): string | undefined {
  if (first.line.stream !== 'stdout' || silenceCause === undefined) return undefined;
  if (silenceCause === 'wrong-transport') return silenceCause;
  const { firstAnswered, lastAnswered } = facts.exchanges;
  if (!firstAnswered && !samples.some(({ fault }) => writerOf(fault.line.text))) return silenceCause;
  const cameLast = silenceCause === 'crashed' && first.line.row > (lastAnswered?.reply?.place.row ?? -1);
  const cause = cameLast ? findCrashCause(facts) : undefined;
  return cause?.isFailure && cause.line.stream === 'stdout' ? silenceCause : undefined;
}
