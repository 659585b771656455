import type { Place } from '../framing/line.ts';
import { Column } from './column.ts';

/** Bytes that a finding is about. `offset` is within the stream. */
export interface Mark {
  offset: number;
  length: number;
  /** The finding's id. */
  finding: string;
}

/** Every place of every finding, by row, in a few bytes each. */
export class Marks {
  /** Links count from 1, so that 0 ends a row's list. */
  readonly #lastOfRow = new Column(Uint32Array);
  readonly #previous = new Column(Uint32Array);
  readonly #offsets = new Column(Float64Array);
  readonly #lengths = new Column(Uint32Array);
  readonly #findings = new Column(Uint32Array);
  readonly #ids: string[] = [];
  readonly #codes = new Map<string, number>();

  /** One more than the last row that has a mark. */
  get rowLimit(): number {
    return this.#lastOfRow.length;
  }

  add({ row, offset, length }: Place, finding: string): void {
    let code = this.#codes.get(finding);
    if (code === undefined) {
      code = this.#ids.push(finding) - 1;
      this.#codes.set(finding, code);
    }
    while (this.#lastOfRow.length <= row) this.#lastOfRow.push(0);
    this.#previous.push(this.#lastOfRow.get(row));
    this.#offsets.push(offset);
    this.#lengths.push(length);
    this.#findings.push(code);
    this.#lastOfRow.set(row, this.#previous.length);
  }

  has(row: number): boolean {
    return this.#lastOfRow.get(row) !== 0;
  }

  of(row: number): Mark[] {
    const marks: Mark[] = [];
    for (let link = this.#lastOfRow.get(row); link !== 0; link = this.#previous.get(link - 1)) {
      const finding = this.#ids[this.#findings.get(link - 1)] ?? '';
      marks.push({ offset: this.#offsets.get(link - 1), length: this.#lengths.get(link - 1), finding });
    }
    return marks.toReversed();
  }
}
