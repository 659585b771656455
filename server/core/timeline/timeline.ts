import { type EventRecord, type Stream, STREAMS } from '../capture/format.ts';
import { Column } from './column.ts';

const KINDS = ['text', 'request', 'notification', 'result', 'error', 'header'] as const;
const EVENT_LANE = STREAMS.length;
const NO_ROW = -1;

export type RowKind = (typeof KINDS)[number];

/** A line of one stream. Its bytes stay in the capture. */
export interface LineRow {
  type: 'line';
  timeUs: number;
  stream: Stream;
  line: number;
  offset: number;
  /** Bytes, without the newline. */
  length: number;
  isFinished: boolean;
  /** What its first message is, also when that had to be recovered. */
  kind: RowKind;
  /** For a reply, the method of its request. */
  method: string | undefined;
  /** The row of a request's reply, or of a reply's request. */
  partner: number | undefined;
}

export type Row = LineRow | { type: 'event'; timeUs: number; event: EventRecord };

/** Every line and event in order of arrival. A row appears with its first byte and keeps its number. */
export class Timeline {
  readonly #times = new Column(Float64Array);
  readonly #lanes = new Column(Uint8Array);
  readonly #lines = new Column(Uint32Array);
  readonly #offsets = new Column(Float64Array);
  readonly #lengths = new Column(Uint32Array);
  readonly #finished = new Column(Uint8Array);
  readonly #kinds = new Column(Uint8Array);
  readonly #methods = new Column(Uint32Array);
  readonly #partners = new Column(Int32Array);
  readonly #events = new Map<number, EventRecord>();
  readonly #methodNames: (string | undefined)[] = [undefined];
  readonly #methodCodes = new Map<string, number>();

  get length(): number {
    return this.#times.length;
  }

  addLine(timeUs: number, stream: Stream, line: number, offset: number): number {
    return this.#add(timeUs, STREAMS.indexOf(stream), line, offset);
  }

  addEvent(event: EventRecord): number {
    this.#events.set(this.length, event);
    return this.#add(event.t, EVENT_LANE, 0, 0);
  }

  resize(row: number, length: number, isFinished: boolean): void {
    this.#lengths.set(row, length);
    this.#finished.set(row, isFinished ? 1 : 0);
  }

  label(row: number, kind: RowKind, method?: string): void {
    if (this.#kinds.get(row) !== 0) return;
    this.#kinds.set(row, KINDS.indexOf(kind));
    if (method === undefined) return;
    let code = this.#methodCodes.get(method);
    if (code === undefined) {
      code = this.#methodNames.push(method) - 1;
      this.#methodCodes.set(method, code);
    }
    this.#methods.set(row, code);
  }

  pair(requestRow: number, replyRow: number): void {
    this.#partners.set(requestRow, replyRow);
    this.#partners.set(replyRow, requestRow);
  }

  timeOf(row: number): number {
    return this.#times.get(row);
  }

  /** Undefined for an event. */
  streamOf(row: number): Stream | undefined {
    return STREAMS[this.#lanes.get(row)];
  }

  offsetOf(row: number): number {
    return this.#offsets.get(row);
  }

  lengthOf(row: number): number {
    return this.#lengths.get(row);
  }

  isFinished(row: number): boolean {
    return this.#finished.get(row) === 1;
  }

  kindOf(row: number): RowKind {
    return KINDS[this.#kinds.get(row)] ?? 'text';
  }

  methodOf(row: number): string | undefined {
    return this.#methodNames[this.#methods.get(row)];
  }

  partnerOf(row: number): number | undefined {
    const partner = this.#partners.get(row);
    return partner === NO_ROW ? undefined : partner;
  }

  at(row: number): Row | undefined {
    if (row < 0 || row >= this.length) return undefined;
    const stream = this.streamOf(row);
    if (stream === undefined) {
      const event = this.#events.get(row);
      return event && { type: 'event', timeUs: event.t, event };
    }
    return {
      type: 'line',
      timeUs: this.timeOf(row),
      stream,
      line: this.#lines.get(row),
      offset: this.offsetOf(row),
      length: this.lengthOf(row),
      isFinished: this.isFinished(row),
      kind: this.kindOf(row),
      method: this.methodOf(row),
      partner: this.partnerOf(row),
    };
  }

  #add(timeUs: number, lane: number, line: number, offset: number): number {
    this.#times.push(timeUs);
    this.#lanes.push(lane);
    this.#lines.push(line);
    this.#offsets.push(offset);
    this.#lengths.push(0);
    this.#finished.push(0);
    this.#kinds.push(0);
    this.#methods.push(0);
    this.#partners.push(NO_ROW);
    return this.length - 1;
  }
}
