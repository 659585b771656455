import type { ExchangeState } from '../protocol/exchange.ts';
import type { Severity } from '../report/finding.ts';
import type { Mark } from '../timeline/marks.ts';
import type { LineRow } from '../timeline/timeline.ts';

/** Offending bytes, by their place in the stream. */
export interface MarkView extends Mark {
  severity: Severity;
}

/** A piece of wire text. It has a severity when it is marked. */
export interface Span {
  text: string;
  severity?: Severity;
}

export interface LineView extends LineRow {
  row: number;
  /** As it was written, so a string id has its quotes. */
  id?: string;
  /** What became of a request. */
  state?: ExchangeState;
  /** From a request to its reply, on both. */
  latencyUs?: number;
  /** The level of a log notification. */
  level?: string;
  /** An error reply, or a tool's result with `isError`. */
  isFailure?: boolean;
  /** On the selected row: the bytes of the newline, or carriage return and newline, after it. */
  endingLength?: number;
  /** On the selected row: the bytes of the whole message, when it goes on over further lines. */
  message?: { offset: number; length: number };
  /** Whether it is drawn as a method and an id. A line with offending bytes is drawn as it was sent. */
  isLabelled: boolean;
  /** A clean message's payload, or else the line itself around its first mark. */
  preview: Span[];
  marks: MarkView[];
}

export interface EventView {
  type: 'event';
  row: number;
  timeUs: number;
  text: string;
  marks: MarkView[];
}

export type RowView = LineView | EventView;
