import type { Analysis } from '../analysis.ts';
import type { Timeline } from '../timeline/timeline.ts';
import { parseFilter, type Term } from './filter.ts';
import { type RowTest, rowTest } from './row-test.ts';
import type { RowViews } from './row-views.ts';
import type { ViewedCapture } from './viewed-capture.ts';

/** A slice of a search covers this many bytes, where a row counts for at least `ROW_BYTES`. */
const SLICE_BYTES = 2e6;
const ROW_BYTES = 100;

/** Later traffic can give these traits to any row, or take them away. */
const isRevocable = ({ key, values }: Term): boolean =>
  key === 'is' && values.some((trait) => trait === 'finding' || trait === 'unanswered');

/** How many of the ascending rows come before `row`. */
function countBefore(rows: readonly number[], row: number): number {
  let low = 0;
  for (let high = rows.length; low < high;) {
    const middle = (low + high) >>> 1;
    if ((rows[middle] ?? 0) < row) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The rows that a filter lets through. It searches in slices, and keeps up as the capture grows. */
export class ShownRows {
  readonly filter: string;
  readonly #timeline: Timeline;
  readonly #analysis: Analysis;
  readonly #views: RowViews;
  readonly #lastingTest: RowTest | undefined;
  readonly #revocableTest: RowTest | undefined;
  readonly #matches: number[] = [];
  /** The length at which each line that had no newline was tested. */
  readonly #unfinished = new Map<number, number>();
  #searchedCount = 0;
  #narrowed: number[] | undefined;

  constructor(capture: ViewedCapture, views: RowViews, filter: string) {
    const { terms } = parseFilter(filter);
    const testOf = (some: Term[]) => (some.length > 0 ? rowTest(capture, views, some) : undefined);
    this.filter = filter;
    this.#views = views;
    this.#timeline = capture.analysis.timeline;
    this.#analysis = capture.analysis;
    this.#lastingTest = testOf(terms.filter((term) => !isRevocable(term)));
    this.#revocableTest = testOf(terms.filter(isRevocable));
  }

  get length(): number {
    return (this.#rows() ?? this.#timeline).length;
  }

  /** From 0 to 1. */
  get searched(): number {
    return this.#lastingTest && this.#timeline.length > 0 ? this.#searchedCount / this.#timeline.length : 1;
  }

  rowAt(index: number): number {
    return this.#rows()?.[index] ?? index;
  }

  indexOf(row: number): number | undefined {
    const index = this.#countBefore(row);
    return index < this.length && this.rowAt(index) === row ? index : undefined;
  }

  /** The shown row that lies so many rows on from `row`, which may itself be hidden. It stops at the ends. */
  step(row: number | undefined, by: number): number | undefined {
    if (this.length === 0) return undefined;
    const from =
      row === undefined ? (by > 0 ? -1 : this.length) : this.#countBefore(by > 0 ? row + 1 : row) - Number(by > 0);
    return this.rowAt(Math.max(0, Math.min(this.length - 1, from + by)));
  }

  /** The next shown row with a finding, round the ends if need be. */
  seekFinding(row: number | undefined, direction: 1 | -1): number | undefined {
    const { length } = this;
    const first = direction > 0 ? this.#countBefore((row ?? -1) + 1) : this.#countBefore(row ?? 0) - 1;
    for (let tried = 0; tried < length; tried++) {
      const candidate = this.rowAt((first + tried * direction + length) % length);
      if (this.#views.hasFinding(candidate)) return candidate;
    }
    return undefined;
  }

  /** The findings or the exchanges have changed. */
  invalidate(): void {
    this.#narrowed = undefined;
  }

  /** Returns whether there was anything to search. */
  searchSlice(): boolean {
    const test = this.#lastingTest;
    if (!test) return false;
    const timeline = this.#timeline;
    const grown = [...this.#unfinished].filter(([row, length]) => this.#isWorthRetesting(row, length));
    if (grown.length === 0 && this.#searchedCount === timeline.length) return false;

    for (const [row] of grown) {
      this.#unfinished.delete(row);
      const at = countBefore(this.#matches, row);
      this.#matches.splice(at, Number(this.#matches[at] === row), ...(this.#test(test, row) ? [row] : []));
    }
    for (let bytes = 0; bytes < SLICE_BYTES && this.#searchedCount < timeline.length;) {
      const row = this.#searchedCount++;
      if (this.#test(test, row)) this.#matches.push(row);
      bytes += Math.max(ROW_BYTES, timeline.lengthOf(row));
    }
    this.invalidate();
    return true;
  }

  /** A line is tested whole, so a long one that is still arriving waits until it has doubled. */
  #isWorthRetesting(row: number, testedLength: number): boolean {
    const length = this.#timeline.lengthOf(row);
    if (this.#timeline.isFinished(row)) return true;
    const isSettled = length < SLICE_BYTES || this.#analysis.lifetime.isOver;
    return isSettled ? length !== testedLength : length >= testedLength * 2;
  }

  #test(test: RowTest, row: number): boolean {
    const timeline = this.#timeline;
    if (!timeline.isFinished(row) && timeline.streamOf(row) !== undefined)
      this.#unfinished.set(row, timeline.lengthOf(row));
    return test(row);
  }

  /** Undefined when every row is shown. */
  #rows(): readonly number[] | undefined {
    const matches = this.#lastingTest && this.#matches;
    const test = this.#revocableTest;
    if (!test) return matches;
    if (!this.#narrowed) {
      this.#narrowed = [];
      for (let index = 0; index < (matches ?? this.#timeline).length; index++) {
        const row = matches?.[index] ?? index;
        if (test(row)) this.#narrowed.push(row);
      }
    }
    return this.#narrowed;
  }

  #countBefore(row: number): number {
    const rows = this.#rows();
    return rows ? countBefore(rows, row) : row;
  }
}
