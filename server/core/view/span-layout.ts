import type { RequestSpan } from '../wire/capture-state.ts';

const MAX_LANES = 10;
/** All pauses together take at most this share of the time that requests were open. */
const PAUSE_SHARE = 0.25;
const LEAST_PAUSES = 8;

/** `left` and `width` are shares of the whole width. */
export interface Bar {
  span: RequestSpan;
  left: number;
  width: number;
}

export interface Lane {
  /** Undefined for the lane that takes all further methods. */
  method: string | undefined;
  bars: Bar[];
}

/** Puts requests, given in order, on one axis with a lane for each method. A long pause would dwarf them, so it is cut. */
export function layOutSpans(spans: readonly RequestSpan[]): Lane[] {
  let [busyUs, endUs] = [0, spans[0]?.startUs ?? 0];
  const pausesUs = spans.map(({ startUs, durationUs }) => {
    const pauseUs = Math.max(0, startUs - endUs);
    busyUs += Math.max(0, startUs + durationUs - endUs - pauseUs);
    endUs = Math.max(endUs, startUs + durationUs);
    return pauseUs;
  });
  const longestPauseUs = ((busyUs || 1) * PAUSE_SHARE) / Math.max(LEAST_PAUSES, pausesUs.filter(Boolean).length);
  const totalUs = pausesUs.reduce((sum, pauseUs) => sum + Math.min(pauseUs, longestPauseUs), busyUs) || 1;

  const lanes = new Map<string | undefined, Bar[]>();
  let cutUs = spans[0]?.startUs ?? 0;
  for (const [index, span] of spans.entries()) {
    cutUs += Math.max(0, (pausesUs[index] ?? 0) - longestPauseUs);
    const method = lanes.has(span.method) || lanes.size < MAX_LANES ? span.method : undefined;
    const bar = { span, left: (span.startUs - cutUs) / totalUs, width: span.durationUs / totalUs };
    lanes.set(method, [...(lanes.get(method) ?? []), bar]);
  }
  return [...lanes].map(([method, bars]) => ({ method, bars }));
}
