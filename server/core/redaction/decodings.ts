import { asString, parseJson } from '../text/json.ts';
import { toWireText } from '../text/wire-text.ts';
import type { Span } from './span.ts';

/** A text with some escapes undone, and the way back to the text as it was written. */
export interface Decoding {
  text: string;
  toSource: (span: Span) => Span;
}

const DEEPEST_NESTING = 5;
const WORTH_PARSING = 200;
const BACKSLASH_ESCAPE = /\\(?:u[\da-fA-F]{4}|(?:x[c-f][\da-f](?:\\x[89ab][\da-f]){1,3})|x[\da-fA-F]{2}|["'\\/bfnrt])/g;
const CONTROLS: Record<string, string> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t' };
// oxlint-disable-next-line no-control-regex -- colour codes may land inside a value
const COLOUR_CODE = /\u001b\[[\d;]{0,32}m/g;
/** Python's Rich wraps a log at the console's edge, beside a column that names the file, or inside a box. */
const FOLD = /(?<=\S) (?: {0,80}[\w.-]{1,40}\.py:\d{1,6})? {0,80}(?:\r?\n {9,40}|│ {0,40}\r?\n {0,40}│ {1,40})(?=\S)/g;
const PERCENT_ESCAPE = /%[c-f][\da-f](?:%[89ab][\da-f]){1,3}|%[2-7][\da-f]|%0[9ad]/gi;
const ENTITY = /&(?:amp|lt|gt|quot|#39|#x27);/g;
const ENTITIES: Record<string, string> = { '&amp;': '&', '&lt;': '<', '&gt;': '>', '&quot;': '"' };
// oxlint-disable-next-line no-control-regex -- UTF-16 writes each ASCII character beside a NUL
const WIDE_CHARACTER = /[^\0]\0/g;

export function fromPercent(escape: string): string {
  try {
    return decodeURIComponent(escape);
  } catch {
    return escape;
  }
}

function fromBackslash(escape: string): string {
  const letter = escape.charAt(1);
  if (escape.length === 2) return CONTROLS[letter] ?? letter;
  if (escape.length > 6) return fromPercent(escape.replaceAll('\\x', '%'));
  return String.fromCharCode(Number.parseInt(escape.slice(2), 16));
}

export function unescaped(text: string): string {
  if (!text.includes('\\')) return text;
  // The parser is many times faster, and failing is slow, so it gets only what is long enough to pay.
  const parsed = text.length > WORTH_PARSING ? asString(parseJson(`"${text}"`)) : undefined;
  return parsed ?? text.replace(BACKSLASH_ESCAPE, fromBackslash);
}

export function asWritten(text: string): Decoding {
  return { text, toSource: (span) => span };
}

/** Builds a decoding from a source and the parts of it that read differently, given in order. */
class Rewriter {
  readonly #source: Decoding;
  /** For each part: where it starts in the new text, and how far the source is ahead from there on. */
  readonly #starts: number[] = [];
  readonly #leads: number[] = [];
  #text = '';
  #at = 0;

  constructor(source: Decoding) {
    this.#source = source;
  }

  replace(start: number, end: number, replacement: string): void {
    this.#starts.push(this.#text.length + start - this.#at);
    this.#text += this.#source.text.slice(this.#at, start) + replacement;
    this.#leads.push(end - this.#text.length);
    this.#at = end;
  }

  finish(): Decoding {
    const source = this.#source;
    if (!this.#leads.at(-1)) return source;
    return {
      text: this.#text + source.text.slice(this.#at),
      toSource: ({ start, end }) => source.toSource({ start: this.#toSource(start), end: this.#toSource(end) }),
    };
  }

  #toSource(index: number): number {
    let [low, high] = [0, this.#starts.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.#starts[middle] ?? 0) < index) low = middle + 1;
      else high = middle;
    }
    return index + (this.#leads[low - 1] ?? 0);
  }
}

function decode(source: Decoding, pattern: RegExp, replace: (escape: string) => string): Decoding {
  const rewriter = new Rewriter(source);
  pattern.lastIndex = 0;
  for (let match = pattern.exec(source.text); match; match = pattern.exec(source.text)) {
    rewriter.replace(match.index, pattern.lastIndex, replace(match[0]));
  }
  return rewriter.finish();
}

/** The text without some parts, which are in order and need no search. */
export function without(text: string, parts: readonly Span[]): Decoding {
  const rewriter = new Rewriter(asWritten(text));
  for (const { start, end } of parts) rewriter.replace(start, end, '');
  return rewriter.finish();
}

/** Only some parts of the text, which are in order, each on a line of its own. */
export function only(text: string, parts: readonly Span[]): Decoding {
  const rewriter = new Rewriter(asWritten(text));
  let at = 0;
  for (const { start, end } of [...parts, { start: text.length, end: text.length }]) {
    if (start > at + 1) rewriter.replace(at, start, '\n');
    at = end;
  }
  return rewriter.finish();
}

/** The text, then each further reading of it: JSON inside strings to any usual depth, colours, folds, URLs and HTML. */
export function decodingsOf(text: string): Decoding[] {
  let last = asWritten(text);
  const decodings = [last];
  if (!/[\\%&]|\[\d|\n[ │]/.test(text)) return decodings;
  const add = (pattern: RegExp, replace: (escape: string) => string) => {
    const next = decode(last, pattern, replace);
    if (next === last) return false;
    decodings.push((last = next));
    return true;
  };
  while (decodings.length <= DEEPEST_NESTING && add(BACKSLASH_ESCAPE, fromBackslash));
  add(COLOUR_CODE, () => '');
  if (/\n(?: {9}|│)/.test(last.text)) {
    // A line may have been broken within a word, or at a space.
    const joined = decode(last, FOLD, () => '');
    if (add(FOLD, () => ' ')) decodings.splice(-1, 0, joined);
  }
  if (add(PERCENT_ESCAPE, fromPercent)) add(PERCENT_ESCAPE, fromPercent);
  add(ENTITY, (entity) => ENTITIES[entity] ?? "'");
  return decodings;
}

export function plainest(text: string): string {
  return decodingsOf(text).at(-1)?.text ?? text;
}

/** The ASCII of a text that is UTF-16, in whole or in part. Any other text is returned as it is. */
export function narrowed(text: string): Decoding {
  // oxlint-disable-next-line no-control-regex -- as above
  const isWide = text.includes('\0') && /(?:[^\0]\0){4}/.test(text);
  return isWide ? decode(asWritten(text), WIDE_CHARACTER, (pair) => pair.charAt(0)) : asWritten(text);
}

/** What `narrowed` makes of a value in UTF-16, whose characters outside ASCII it cannot restore. */
export function asNarrowed(value: string): string {
  if (!/[^ -~]/.test(value)) return value;
  const units = Uint16Array.from({ length: value.length }, (_, index) => value.charCodeAt(index));
  return toWireText(new Uint8Array(units.buffer)).replace(WIDE_CHARACTER, (pair) => pair.charAt(0));
}

/** An index into a JSON string, moved forwards or backwards so that it does not cut an escape in two. */
export function outsideEscape(text: string, index: number, direction: 'forwards' | 'backwards'): number {
  for (let at = index - 1; at >= index - 5 && at >= 0; at--) {
    if (text[at] !== '\\') continue;
    const end = at + (text[at + 1] === 'u' ? 6 : 2);
    if (isEscaped(text, at) || end <= index) return index;
    return direction === 'forwards' ? end : at;
  }
  return index;
}

export function isEscaped(text: string, index: number): boolean {
  let backslashes = 0;
  while (text[index - backslashes - 1] === '\\') backslashes++;
  return backslashes % 2 === 1;
}
