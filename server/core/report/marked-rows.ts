import type { Mark, Marks } from '../timeline/marks.ts';
import type { Finding } from './finding.ts';

/** The marks of one report: those settled while reading, and those of findings that may yet be withdrawn. */
export class MarkedRows {
  readonly #settled: Marks;
  readonly #ids: Set<string>;
  readonly #others = new Map<number, Mark[]>();

  constructor(settled: Marks, findings: Finding[], provisional: (Mark & { row: number })[]) {
    this.#settled = settled;
    this.#ids = new Set(findings.map(({ id }) => id));
    const firstPlaces = findings.flatMap(({ id, row, offset = 0, length = 0 }) =>
      row === undefined ? [] : [{ row, offset, length, finding: id }],
    );
    const seen = new Set<string>();
    for (const { row, ...mark } of [...provisional, ...firstPlaces]) {
      const key = `${row} ${mark.offset} ${mark.finding}`;
      const isSettled = settled
        .of(row)
        .some(({ offset, finding }) => offset === mark.offset && finding === mark.finding);
      if (isSettled || seen.has(key) || !this.#ids.has(mark.finding)) continue;
      seen.add(key);
      const marks = this.#others.get(row) ?? [];
      marks.push(mark);
      this.#others.set(row, marks);
    }
  }

  has(row: number): boolean {
    return this.#settled.has(row) || this.#others.has(row);
  }

  /** An event's row has a mark of no length. */
  of(row: number): Mark[] {
    return [...this.#settled.of(row).filter(({ finding }) => this.#ids.has(finding)), ...(this.#others.get(row) ?? [])];
  }

  /** Ascending. */
  *rows(): Generator<number> {
    let limit = this.#settled.rowLimit;
    for (const row of this.#others.keys()) limit = Math.max(limit, row + 1);
    for (let row = 0; row < limit; row++) if (this.has(row)) yield row;
  }
}
