import type { SourceLocation } from '../../core/capture/source-event.ts';
import { placeLabel } from '../../core/report/place-label.ts';
import { listed, quote, sentences } from '../../core/report/wording.ts';
import type { Attribution } from './attribute.ts';
import { counterpart, type Sighting } from './sightings.ts';
import type { TracedRun } from './traced-run.ts';

const MAX_NAMED = 3;
const PATH_LENGTH = 200;

export interface Circumstances {
  cwd: string;
  /** The calls that came before a sighting, and were not repeated. */
  skippedCalls: (sighting: Sighting) => string[];
  /** Whether the first run's server still runs. */
  hasRival: boolean;
}

function nameOf(source: SourceLocation, cwd: string): string {
  const place = quote(placeLabel(source.caller ?? source, cwd), PATH_LENGTH);
  return source.package ? `${quote(source.package)}${source.caller ? ' from' : ' at'} ${place}` : place;
}

function whyAbsent(sighting: Sighting, traced: TracedRun, { cwd, skippedCalls, hasRival }: Circumstances): string {
  const calls = skippedCalls(sighting);
  if (traced.hasCrashed) {
    const advice = hasRival ? 'The running server may hold a port or a lock. Stop it, and try again.' : undefined;
    return sentences(`The traced run crashed before it wrote stdout line ${sighting.line}.`, advice);
  }
  if (calls.length === 0) {
    const instead = traced.sightings.find(({ line }) => line === sighting.line);
    const source = instead && traced.attribute(instead).source;
    return sentences(
      source
        ? `In a traced run, stdout line ${sighting.line} had other text, from ${nameOf(source, cwd)}.`
        : `A traced run did not write stdout line ${sighting.line}.`,
      'The code may have changed since, or its output differs from run to run.',
    );
  }
  const names = listed(calls.slice(-MAX_NAMED).map((call) => quote(call)));
  return `stdout line ${sighting.line} came after ${names}, and no call is repeated unasked. Allow it with \`--locate\`, or with Find the line in the page.`;
}

/**
 * One finding may gather several writers, such as npm's header and the server's own greeting. Its source is the first
 * that can be named, and the note accounts for the rest.
 */
export function conclusionFor(wanted: Sighting[], traced: TracedRun, circumstances: Circumstances): Attribution {
  const { cwd } = circumstances;
  const found = wanted.map((sighting) => {
    const again = counterpart(sighting, traced.sightings);
    const attribution: Attribution = again
      ? traced.attribute(again)
      : { note: whyAbsent(sighting, traced, circumstances) };
    return { ...attribution, line: sighting.line, name: attribution.source && nameOf(attribution.source, cwd) };
  });
  const [first] = found;
  const named = found.find(({ source }) => source);
  if (!named) return { note: first?.note };

  const others = [...new Set(found.flatMap(({ name }) => (name === undefined || name === named.name ? [] : name)))];
  const note = sentences(
    named !== first && `That is the writer of stdout line ${named.line}, not of line ${first?.line}. ${first?.note}`,
    others.length > 0 && `Other lines were written by ${listed(others.slice(0, MAX_NAMED))}.`,
  );
  return { source: named.source, note: note || undefined };
}
