/** Indexes into a document's text. */
export interface Span {
  start: number;
  end: number;
}

export interface Property {
  key: Span;
  value: Span;
  /** Empty unless the value is an array. */
  items: Span[];
  /** What goes between this property and one added after it. */
  separator: string;
}

/** What people leave in a JSON file and `JSON.parse` refuses. */
export type Liberty = 'byte-order-mark' | 'comment' | 'trailing-comma';

/** A config file's data, with the place of each property, so that one value can change and no other byte. */
export interface ConfigDocument {
  text: string;
  value: unknown;
  /** The offset of the first of each. */
  liberties: Map<Liberty, number>;
  property(path: readonly string[]): Property | undefined;
}

export const BYTE_ORDER_MARK = '\ufeff';

/** The text for a parser: a space stands in for a byte-order mark, so that offsets stay true. */
export function withoutMark(text: string): string {
  return text.startsWith(BYTE_ORDER_MARK) ? ` ${text.slice(1)}` : text;
}

/** `line 3, column 7`, as an editor counts. */
export function placeOf(text: string, offset: number): string {
  const lines = text.slice(text.startsWith(BYTE_ORDER_MARK) ? 1 : 0, offset).split(/\r\n|\r|\n/);
  return `line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
}

/** The line break and indentation before `offset`, when nothing else precedes it on its line. */
export function lineLeadAt(text: string, offset: number): string | undefined {
  const lineStart = text.lastIndexOf('\n', offset) + 1;
  const indent = text.slice(lineStart, offset);
  if (lineStart === 0 || !/^[ \t]*$/.test(indent)) return undefined;
  return `${text[lineStart - 2] === '\r' ? '\r\n' : '\n'}${indent}`;
}

/** A comma, and the layout that the list item at `offset` has. */
export function commaLike(text: string, offset: number): string {
  return `,${lineLeadAt(text, offset) ?? ' '}`;
}
