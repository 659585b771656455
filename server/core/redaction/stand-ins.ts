import type { Capture } from '../capture/capture.ts';
import type { Stream } from '../capture/format.ts';
import type { Excerpt, Finding } from '../report/finding.ts';
import { byteLength } from '../text/wire-text.ts';
import type { Splices } from './splices.ts';

const FACTS = ['rule', 'severity', 'stream', 'line', 'count', 'causedBy', 'isBlocking', 'method'] as const;
/** A quotation that was cut short, masked or drawn with symbols no longer matches the values that have to go. */
const ALTERED = /[…•‹\u2400-\u2421]/;

export function isSameFault(one: Finding, other: Finding): boolean {
  return one.id === other.id && FACTS.every((fact) => one[fact] === other[fact]);
}

export function withoutAlteredQuotes(prose: string): string {
  return prose.replaceAll(/`[^`]*`/g, (quote) => (ALTERED.test(quote) ? '`…`' : quote));
}

/** Where a finding's evidence lies in the export. The excerpt is read from there, so it cannot hold anything removed. */
export function movedEvidence(
  { stream, offset, length = 0, excerpt }: Finding,
  splices: Record<Stream, Splices>,
  exported: Capture,
): Pick<Finding, 'offset' | 'length' | 'excerpt'> {
  if (stream === undefined || offset === undefined) return {};
  const start = splices[stream].moved(offset, 'start');
  const end = splices[stream].moved(offset + length, 'end');
  const read = (from: number, to: number) => exported.readText(stream, from, Math.max(0, to - from));
  const reread = ({ before, marked, after }: Excerpt): Excerpt => ({
    before: read(splices[stream].moved(Math.max(0, offset - byteLength(before)), 'start'), start).replace(
      /^[^]*\n/,
      '',
    ),
    marked: read(start, Math.min(end, splices[stream].moved(offset + byteLength(marked), 'end'))),
    after: read(end, splices[stream].moved(offset + length + byteLength(after), 'end')).replace(/\r?\n[^]*/, ''),
  });
  return { offset: start, length: end - start, excerpt: excerpt && reread(excerpt) };
}
