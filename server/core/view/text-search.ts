import type { Capture } from '../capture/capture.ts';
import type { Stream } from '../capture/format.ts';
import type { ByteDecoder, ViewedCapture } from './viewed-capture.ts';

/** Small enough for the young heap. A larger string takes fresh pages from the system each time. */
const WINDOW_BYTES = 1 << 16;
/** Only this much of one line is searched. */
const MAX_LINE_BYTES = 64e6;

const TEXT_OPENS = '"text":"';
const LINE_CLOSES = '\\n"}';
const LONGEST_ESCAPE = '\\u0000'.length;

/** Byte text that is searched from front to back. The next hit is remembered, so no part is scanned twice. */
class Window {
  readonly text: string;
  readonly start: number;
  readonly end: number;
  readonly #pattern: RegExp;
  #searchedFrom = Infinity;
  #hit: RegExpExecArray | null = null;

  constructor(pattern: RegExp, start: number, text: string) {
    this.#pattern = pattern;
    this.text = text;
    this.start = start;
    this.end = start + text.length;
  }

  /** The first hit that lies within two indexes into the text. */
  find(from: number, to: number): RegExpExecArray | undefined {
    if (from < this.#searchedFrom || (this.#hit && this.#hit.index < from)) {
      this.#searchedFrom = this.#pattern.lastIndex = from;
      this.#hit = this.#pattern.exec(this.text);
    }
    return this.#hit && this.#hit.index + this.#hit[0].length <= to ? this.#hit : undefined;
  }
}

/**
 * Says which lines hold a pattern, when asked in order. Parsing a million records takes seconds and scanning their
 * bytes does not, so a record is parsed only when its bytes leave the answer open.
 */
export class TextSearch {
  readonly #capture: Capture;
  readonly #toByteText: ByteDecoder;
  readonly #pattern: RegExp;
  readonly #chunkAt: Record<Stream, number> = { stdin: 0, stdout: 0, stderr: 0 };
  readonly #windows: Partial<Record<Stream | 'file', Window>> = {};

  /** `source` comes from `needleOf`, so it also finds the text as a record has escaped it. */
  constructor({ capture, toByteText }: ViewedCapture, source: string) {
    this.#toByteText = toByteText;
    this.#capture = capture;
    this.#pattern = new RegExp(source, 'g');
  }

  test(stream: Stream, offset: number, length: number): boolean {
    const { offsets } = this.#capture.chunks[stream];
    const index = this.#seek(stream, offset);
    const end = offset + Math.min(length, MAX_LINE_BYTES);
    const chunkEnd = index + 1 < offsets.length ? offsets.get(index + 1) : undefined;

    let window = this.#windows[stream];
    if (!window || offset < window.start || end > window.end) {
      if (chunkEnd !== undefined && end <= chunkEnd) {
        const isWholeChunk = offsets.get(index) === offset && chunkEnd === end + 1;
        const answer = this.#testRecord(stream, index, isWholeChunk);
        if (answer !== undefined) return answer;
      }
      const bytes = this.#capture.readBytes(stream, offset, Math.max(end, chunkEnd ?? end) - offset);
      window = this.#windows[stream] = new Window(this.#pattern, offset, this.#toByteText(bytes));
    }
    return window.find(offset - window.start, end - window.start) !== undefined;
  }

  /** The chunk that holds an offset, which is nearly always the last one or the next. */
  #seek(stream: Stream, offset: number): number {
    const { offsets } = this.#capture.chunks[stream];
    const last = this.#chunkAt[stream];
    const near = offset < offsets.get(last + 1) ? last : last + 1;
    const isNear = offsets.get(near) <= offset && offset < offsets.get(near + 1);
    return (this.#chunkAt[stream] = isNear ? near : offsets.floor(offset));
  }

  /** Undefined when the record has to be parsed to tell. */
  #testRecord(stream: Stream, index: number, isWholeChunk: boolean): boolean | undefined {
    const { positions, lengths } = this.#capture.chunks[stream];
    const position = positions.get(index);
    const length = lengths.get(index);
    let window = this.#windows.file;
    if (!window || position < window.start || position + length > window.end) {
      const bytes = this.#capture.read(position, Math.max(length, WINDOW_BYTES));
      window = this.#windows.file = new Window(this.#pattern, position, this.#toByteText(bytes));
    }

    const { text } = window;
    const start = position - window.start;
    const end = start + length;
    const opensAt = text.indexOf(':"', text.indexOf(':"', start) + 1) + 2;
    if (opensAt > end || !text.startsWith(TEXT_OPENS, opensAt - TEXT_OPENS.length)) return undefined;
    const hit = window.find(opensAt, end);
    if (!hit) return false;

    const isInLine =
      isWholeChunk && text.endsWith(LINE_CLOSES, end) && hit.index + hit[0].length <= end - LINE_CLOSES.length;
    const before = text.slice(hit.index - LONGEST_ESCAPE, hit.index);
    return isInLine && !/\\(?:u\w*)?$/.test(before) ? true : undefined;
  }
}
