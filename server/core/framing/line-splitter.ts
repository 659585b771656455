import type { Stream } from '../capture/format.ts';
import { byteLength, invalidByteOf, toBytes, toWireText } from '../text/wire-text.ts';
import { JsonScanner } from './json-scanner.ts';
import type { Line } from './line.ts';

/** A longer line is recorded whole, but judged only by its two ends. */
export const MAX_LINE_BYTES = 100e6;
const KEPT_OF_CUT_LINE = 4096;

export const CONTENT_LENGTH = /^content-length: *(\d+) *$/i;
export const CONTENT_TYPE = /^content-type:/i;
const TRAILING_CONTENT_LENGTH = /content-length: *\d+ *\r?$/i;

/** Gives each line a row as soon as it has a byte. */
export interface RowKeeper {
  addLine(timeUs: number, stream: Stream, line: number, offset: number): number;
  resize(row: number, length: number, isFinished: boolean): void;
}

/**
 * Cuts a stream into lines. The body after an LSP header block is a line too. It ends where its JSON does, not where
 * the header says, so that a wrong length spoils nothing after it.
 */
export class LineSplitter {
  /** Bytes so far. */
  size = 0;
  readonly #stream: Stream;
  readonly #rows: RowKeeper;
  readonly #onLine: (line: Line) => void;
  #number = 1;
  #row: number | undefined;
  #timeUs = 0;
  #text = '';
  #length = 0;
  #cutEnd: string | undefined;
  #hasSplitCharacter = false;
  #announcedLength: number | undefined;
  #hasSeenBody = false;
  /** `scanner` is dropped once the JSON is whole and only a counted line ending may follow. */
  #body: { declaredLength: number; scanner?: JsonScanner } | undefined;

  constructor(stream: Stream, rows: RowKeeper, onLine: (line: Line) => void) {
    this.#stream = stream;
    this.#rows = rows;
    this.#onLine = onLine;
  }

  get hasTail(): boolean {
    return this.#row !== undefined;
  }

  /** The line that has no newline yet. */
  tail(): Line | undefined {
    return this.hasTail ? this.#current(false) : undefined;
  }

  push(text: string, timeUs: number): void {
    for (let at = 0; at < text.length;) {
      at = this.#body ? this.#takeBody(this.#body, text, at, timeUs) : this.#takeLine(text, at, timeUs);
    }
  }

  #takeLine(text: string, at: number, timeUs: number): number {
    const newline = text.indexOf('\n', at);
    if (newline < 0) {
      this.#append(text.slice(at), timeUs);
      return text.length;
    }
    this.#append(text.slice(at, newline), timeUs);
    if (this.#hasSeenBody) this.#splitBeforeHeader(timeUs);
    const line = this.#finish();
    this.size += 1;
    this.#number += 1;
    if (this.#stream !== 'stderr') this.#followHeaders(line);
    return newline + 1;
  }

  #followHeaders({ text }: Line): void {
    const declaredLength = this.#announcedLength;
    if (declaredLength !== undefined && text === '') this.#body = { declaredLength, scanner: new JsonScanner() };
    if (declaredLength !== undefined && CONTENT_TYPE.test(text)) return;
    const digits = text.length < 40 ? CONTENT_LENGTH.exec(text)?.[1] : undefined;
    this.#announcedLength = digits === undefined ? undefined : Number(digits);
  }

  /** A body that is not JSON, or stray text, runs straight into the next header. */
  #splitBeforeHeader(timeUs: number): void {
    const header = TRAILING_CONTENT_LENGTH.exec(this.#text.slice(-40))?.[0];
    if (header === undefined || header.length === this.#text.length) return;
    this.#text = this.#text.slice(0, -header.length);
    this.#length -= header.length;
    this.size -= header.length;
    this.#finish();
    this.#append(header, timeUs);
  }

  #takeBody(body: { declaredLength: number; scanner?: JsonScanner }, text: string, at: number, timeUs: number): number {
    let end = at;
    if (body.scanner) {
      const opensJson = this.hasTail || '{['.includes(text.charAt(at));
      const scan = opensJson ? body.scanner.scan(text, at) : undefined;
      if (scan === undefined || scan.state === 'invalid') {
        this.#body = undefined;
        return at;
      }
      end = scan.state === 'complete' ? scan.end : text.length;
      if (scan.state === 'complete') body.scanner = undefined;
    } else if (text[at] === '\r' || text[at] === '\n') end += 1;

    const piece = text.slice(at, end);
    this.#append(piece, timeUs);
    const missing = body.declaredLength - this.#length;
    const mayCountLineEnding = end > at && (missing === 1 || missing === 2);
    if (body.scanner || mayCountLineEnding) return end;

    const line = this.#finish();
    this.#number += line.text.split('\n').length - 1;
    this.#body = undefined;
    this.#hasSeenBody = true;
    return end;
  }

  #append(piece: string, timeUs: number): void {
    if (this.#row === undefined) {
      this.#row = this.#rows.addLine(timeUs, this.#stream, this.#number, this.size);
      this.#timeUs = timeUs;
    } else if (invalidByteOf(piece.charAt(0)) !== undefined) this.#hasSplitCharacter = true;

    const bytes = byteLength(piece);
    this.size += bytes;
    this.#length += bytes;
    this.#rows.resize(this.#row, this.#length, false);
    if (this.#length <= MAX_LINE_BYTES) {
      this.#text += piece;
      return;
    }
    if (this.#cutEnd === undefined) this.#text = toWireText(toBytes((this.#text || piece).slice(0, KEPT_OF_CUT_LINE)));
    this.#cutEnd = ((this.#cutEnd ?? '') + piece).slice(-KEPT_OF_CUT_LINE);
  }

  #current(isFinished: boolean): Line {
    if (this.#hasSplitCharacter) this.#text = toWireText(toBytes(this.#text));
    this.#hasSplitCharacter = false;
    const text = this.#cutEnd === undefined ? this.#text : this.#text + this.#cutEnd;
    const endsInReturn = !this.#body && text.endsWith('\r');
    return {
      stream: this.#stream,
      row: this.#row ?? 0,
      line: this.#number,
      offset: this.size - this.#length,
      length: endsInReturn ? this.#length - 1 : this.#length,
      timeUs: this.#timeUs,
      text: endsInReturn ? text.slice(0, -1) : text,
      isFinished,
      isCut: this.#cutEnd !== undefined,
      declaredLength: this.#body?.declaredLength,
      cursor: undefined,
    };
  }

  #finish(): Line {
    const line = this.#current(true);
    this.#rows.resize(line.row, this.#length, true);
    this.#row = undefined;
    this.#text = '';
    this.#length = 0;
    this.#cutEnd = undefined;
    this.#onLine(line);
    return line;
  }
}
