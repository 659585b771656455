import type { Analysis } from '../../core/analysis.ts';
import type { Fault, FaultKind } from '../../core/framing/frame.ts';
import { type Place, placeOf, type Span, textOf } from '../../core/framing/line.ts';
import { LOCATABLE_RULES } from '../../core/report/locatable.ts';

const COMPARED_LENGTH = 400;
/** A logger's prefix is as long as this, and may be all that two runs share: dotenv ends its line with a random tip. */
const TELLING_PREFIX = 24;

/** Offending bytes at one place on stdout. */
export interface Sighting extends Place {
  text: string;
  /** The text without what changes from run to run: times, ids, ports. */
  shape: string;
}

/** Of messages that share a line, the finding marks the second, but it is the first that lacks its newline. */
function culpritOf(fault: Fault): Span {
  const { kind, line, start } = fault;
  return kind === 'concatenated-messages' ? { line, start: line.text.indexOf('{'), end: start } : fault;
}

/** The first places of a rule's faults, in the order of the stream. */
export function sightingsOf({ faults }: Analysis, rule: string): Sighting[] {
  const { first, samples = [] } = faults.group(rule as FaultKind, 'stdout') ?? {};
  const found = new Set([...(first ? [first] : []), ...samples.map(({ fault }) => fault)]);
  return [...found].map(culpritOf).map((span) => {
    const text = textOf(span).slice(0, COMPARED_LENGTH);
    return { ...placeOf(span), text, shape: text.replaceAll(/\w+/g, (word) => (/\d/.test(word) ? '0' : word)) };
  });
}

/** Of every rule, since what is glued in one run may stand alone in the next. */
export function allSightings(analysis: Analysis): Sighting[] {
  const sightings = LOCATABLE_RULES.flatMap((rule) => sightingsOf(analysis, rule));
  return sightings.toSorted((a, b) => a.offset - b.offset);
}

/** One for each different thing that was written. */
export function distinct(sightings: Sighting[]): Sighting[] {
  return sightings.filter(({ shape }, index) => sightings.findIndex((other) => other.shape === shape) === index);
}

/** The same output in another run. */
export function counterpart(wanted: Sighting, others: Sighting[]): Sighting | undefined {
  const prefix = wanted.shape.slice(0, TELLING_PREFIX);
  const startsAlike = ({ shape, line }: Sighting): boolean =>
    line === wanted.line && prefix.length === TELLING_PREFIX && shape.startsWith(prefix);
  return (
    others.find(({ text }) => text === wanted.text) ??
    others.find(({ shape }) => shape === wanted.shape) ??
    others.find(startsAlike)
  );
}
