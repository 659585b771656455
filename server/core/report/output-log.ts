import type { Line } from '../framing/line.ts';

const KEPT_AT_EACH_END = 200;
const MAX_LINE_BYTES = 1 << 16;

/** The first and the last lines that the server wrote for people: stderr, and stray text on stdout. */
export class OutputLog {
  readonly #first: Line[] = [];
  #last: Line[] = [];
  readonly #unfinished: () => Line[];

  constructor(unfinished: () => Line[]) {
    this.#unfinished = unfinished;
  }

  add(line: Line): void {
    if (line.length > MAX_LINE_BYTES) return;
    if (this.#first.length < KEPT_AT_EACH_END) this.#first.push(line);
    else if (this.#last.push(line) >= 2 * KEPT_AT_EACH_END) this.#last = this.#last.slice(KEPT_AT_EACH_END);
  }

  /** In order of arrival. */
  lines(): Line[] {
    const unfinished = this.#unfinished().filter(({ length }) => length <= MAX_LINE_BYTES);
    return [...this.#first, ...this.#last, ...unfinished].toSorted((a, b) => a.row - b.row);
  }
}
