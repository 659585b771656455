import type { Analysis } from '../analysis.ts';
import { MAX_REQUEST_SPANS, type RequestSpan } from '../wire/capture-state.ts';
import type { RowViews } from './row-views.ts';

/** Where the time went: every request of a short capture, and the slowest of a long one. */
export class RequestSpans {
  readonly #analysis: Analysis;
  readonly #views: RowViews;
  #rows: number[] = [];
  #seenCount = 0;

  constructor(analysis: Analysis, views: RowViews) {
    this.#views = views;
    this.#analysis = analysis;
  }

  current(): RequestSpan[] {
    const { timeline } = this.#analysis;
    let fastestUs = -1;
    for (; this.#seenCount < timeline.length; this.#seenCount++) {
      const row = this.#seenCount;
      if (timeline.kindOf(row) !== 'request' || this.#durationOf(row) <= fastestUs) continue;
      if (this.#rows.push(row) >= MAX_REQUEST_SPANS * 4) fastestUs = this.#keepSlowest();
    }
    return this.#slowest()
      .toSorted((a, b) => a - b)
      .map((row) => {
        const reply = timeline.partnerOf(row);
        return {
          row,
          method: timeline.methodOf(row) ?? '',
          startUs: timeline.timeOf(row),
          durationUs: this.#durationOf(row),
          state: this.#views.stateOf(row),
          isError: reply !== undefined && timeline.kindOf(reply) === 'error',
        };
      });
  }

  #slowest(): number[] {
    return this.#rows.toSorted((a, b) => this.#durationOf(b) - this.#durationOf(a)).slice(0, MAX_REQUEST_SPANS);
  }

  /** Returns the duration that a request must exceed to join them. */
  #keepSlowest(): number {
    this.#rows = this.#slowest();
    return this.#durationOf(this.#rows.at(-1) ?? 0);
  }

  #durationOf(row: number): number {
    const { timeline, nowUs } = this.#analysis;
    const reply = timeline.partnerOf(row);
    if (reply !== undefined) return Math.max(0, timeline.timeOf(reply) - timeline.timeOf(row));
    return this.#views.stateOf(row) === 'cancelled' ? 0 : nowUs - timeline.timeOf(row);
  }
}
