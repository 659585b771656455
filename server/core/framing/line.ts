import type { Stream } from '../capture/format.ts';
import { byteLength } from '../text/wire-text.ts';

/** Some bytes of a stream. */
export interface Place {
  stream: Stream;
  row: number;
  /** From 1, within the stream. */
  line: number;
  offset: number;
  length: number;
  /** When the line's first byte arrived. */
  timeUs: number;
}

export interface Line extends Place {
  /** Wire text, without the `\n` or `\r\n`. */
  text: string;
  isFinished: boolean;
  /** Too long to hold: `text` is only its start and its end. */
  isCut: boolean;
  /** For the body that follows a `Content-Length` header, the length that the header gave. */
  declaredLength: number | undefined;
  /** The last character that was converted to a byte offset, so that many places on one line take linear time. */
  cursor?: { index: number; bytes: number };
}

/** Characters of a line. */
export interface Span {
  line: Line;
  start: number;
  end: number;
}

export const wholeLine = (line: Line): Span => ({ line, start: 0, end: line.text.length });

function bytesBefore(line: Line, index: number): number {
  if (index === line.text.length) return line.length;
  if (index === 0 || line.length === line.text.length) return index;
  const from = line.cursor ?? { index: 0, bytes: 0 };
  const between = byteLength(line.text.slice(Math.min(from.index, index), Math.max(from.index, index)));
  line.cursor = { index, bytes: from.bytes + (index < from.index ? -between : between) };
  return line.cursor.bytes;
}

export function placeOf({ line, start, end }: Span): Place {
  const skipped = bytesBefore(line, start);
  const length = bytesBefore(line, end) - skipped;
  return {
    stream: line.stream,
    row: line.row,
    line: line.line,
    offset: line.offset + skipped,
    length,
    timeUs: line.timeUs,
  };
}

export function sliceLine(line: Line, start: number, end = line.text.length): Line {
  return { ...line, ...placeOf({ line, start, end }), text: line.text.slice(start, end), cursor: undefined };
}

export function textOf({ line, start, end }: Span): string {
  return line.text.slice(start, end);
}
