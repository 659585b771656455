import { joinBytes } from '../text/wire-text.ts';
import { UserError } from '../user-error.ts';
import type { CaptureRecord } from './format.ts';
import type { CaptureHeader } from './header.ts';
import { notACapture, parseHeader, parseRecord } from './parse-record.ts';

const NEWLINE = 0x0a;
const MAX_HEADER_BYTES = 16e6;
const MAX_RECORD_BYTES = 400e6;
const SAMPLE_BYTES = 16_384;
const BLANK_OR_COMMENT = /^\s*(?:$|#|\/\/)/;

export interface RecordSink {
  header(header: CaptureHeader): void;
  /** `position` and `length` are the record's bytes in the file, without its newline. */
  record(record: CaptureRecord, position: number, length: number): void;
}

/** Turns the bytes of a capture file, in pieces of any size, into records. A damaged line becomes a `gap` event. */
export class RecordReader {
  readonly #sink: RecordSink;
  readonly #decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  /** Node's streaming decoder is the faster one for other text than ASCII. Whole lines leave it no state. */
  readonly #wideDecoder = new TextDecoder('utf-8', { ignoreBOM: true });
  #wasAscii = true;
  #partial: Uint8Array[] = [];
  #partialBytes = 0;
  #position = 0;
  #lineNumber = 0;
  #hasHeader = false;
  #lastUs = 0;

  constructor(sink: RecordSink) {
    this.#sink = sink;
  }

  /** Keeps no reference to `bytes`, so the caller may reuse its buffer. */
  write(bytes: Uint8Array): void {
    const end = bytes.lastIndexOf(NEWLINE) + 1;
    if (end > 0) {
      const firstEnd = bytes.indexOf(NEWLINE) + 1;
      this.#readLines(this.#takePartial(bytes.subarray(0, firstEnd)));
      this.#readLines(bytes.subarray(firstEnd, end));
    }
    this.#partial.push(new Uint8Array(bytes.subarray(end)));
    this.#partialBytes += bytes.length - end;
    if (!this.#hasHeader && this.#partialBytes > MAX_HEADER_BYTES) throw notACapture();
    if (this.#partialBytes > MAX_RECORD_BYTES) {
      throw new UserError(`Line ${this.#lineNumber + 1} of the capture is past the limit of 400 MB for one record.`);
    }
  }

  /** Says that the file has no more bytes. */
  end(): void {
    const rest = this.#takePartial(new Uint8Array());
    if (rest.length > 0) this.#readLine(this.#decoder.decode(rest), rest.length, true);
    this.#position += rest.length;
    if (!this.#hasHeader) throw new UserError('The file is empty, so it is not a stdioscope capture.');
  }

  #takePartial(last: Uint8Array): Uint8Array {
    const whole = joinBytes([...this.#partial, last]);
    this.#partial = [];
    this.#partialBytes = 0;
    return whole;
  }

  /** Decodes many lines at once, which is several times faster than one at a time. */
  #readLines(bytes: Uint8Array): void {
    if (bytes.length === 0) return;
    const text = this.#wasAscii ? this.#decoder.decode(bytes) : this.#wideDecoder.decode(bytes, { stream: true });
    const isAscii = text.length === bytes.length;
    if (bytes.length > SAMPLE_BYTES) this.#wasAscii = isAscii;
    for (let start = 0, byteStart = 0; start < text.length;) {
      const end = text.indexOf('\n', start);
      // A line has at least as many bytes as characters.
      const byteEnd = isAscii ? end : bytes.indexOf(NEWLINE, byteStart + end - start);
      this.#readLine(text.slice(start, end), byteEnd - byteStart, false);
      this.#position += byteEnd + 1 - byteStart;
      start = end + 1;
      byteStart = byteEnd + 1;
    }
  }

  #readLine(line: string, length: number, isTorn: boolean): void {
    this.#lineNumber += 1;
    if (!line.startsWith('{') && BLANK_OR_COMMENT.test(line)) return;
    if (!this.#hasHeader) {
      this.#sink.header(parseHeader(line.trim()));
      this.#hasHeader = true;
      return;
    }
    const record = parseRecord(line) ?? {
      t: this.#lastUs,
      event: 'gap',
      reason: `line ${this.#lineNumber} of the capture is ${isTorn ? 'cut short' : 'damaged'}`,
      isTorn,
    };
    this.#lastUs = record.t;
    this.#sink.record(record, this.#position, length);
  }
}
