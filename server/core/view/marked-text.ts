import { toWireText } from '../text/wire-text.ts';
import type { MarkView, Span } from '../wire/row-view.ts';

const isContinuation = (byte: number | undefined): boolean => byte !== undefined && (byte & 0xc0) === 0x80;

/** The nearest index at or after `at` that does not cut a character in two. */
export function characterStart(bytes: Uint8Array, at: number): number {
  let start = at;
  while (start < at + 3 && isContinuation(bytes[start])) start++;
  return start;
}

/** Bytes that begin at `offset` in their stream, as text that is cut where the marks begin and end. */
export function markedText(bytes: Uint8Array, offset: number, marks: readonly MarkView[]): Span[] {
  const spans: Span[] = [];
  let done = 0;
  for (const mark of marks.toSorted((a, b) => a.offset - b.offset)) {
    const start = Math.max(done, mark.offset - offset);
    const end = Math.min(bytes.length, mark.offset + mark.length - offset);
    if (start >= end) continue;
    spans.push(
      { text: toWireText(bytes.subarray(done, start)) },
      { text: toWireText(bytes.subarray(start, end)), severity: mark.severity },
    );
    done = end;
  }
  return [...spans, { text: toWireText(bytes.subarray(done)) }].filter(({ text }) => text !== '');
}
