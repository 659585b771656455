import type { ExchangeState } from '../protocol/exchange.ts';
import type { Finding } from '../report/finding.ts';
import type { LineRow } from '../timeline/timeline.ts';
import type { LineView, MarkView, RowView } from '../wire/row-view.ts';
import { eventText } from './event-text.ts';
import { type LinePreview, previewLine, readEnvelope } from './line-preview.ts';
import type { ViewedCapture } from './viewed-capture.ts';

const MAX_MARKS = 200;
const MAX_CACHED = 2000;
const MAX_MESSAGE_ROWS = 100_000;
const CARRIAGE_RETURN = 0x0d;

/** Describes rows for the page, reading only as much of each as it can show. */
export class RowViews {
  readonly #viewed: ViewedCapture;
  readonly #previews = new Map<number, { key: string; preview: LinePreview }>();
  #findings = new Map<string, Finding>();
  #unanswered: Finding[] = [];
  #states: ((requestRow: number) => ExchangeState) | undefined;

  constructor(viewed: ViewedCapture) {
    this.#viewed = viewed;
  }

  /** The analysis has moved on. */
  refresh(): void {
    this.#findings = new Map(this.#viewed.analysis.report().findings.map((finding) => [finding.id, finding]));
    this.#unanswered = [...this.#findings.values()].filter(({ rule }) => rule === 'unanswered-request');
    this.#states = undefined;
  }

  stateOf(requestRow: number): ExchangeState {
    return (this.#states ??= this.#viewed.analysis.waiting.statesByRow())(requestRow);
  }

  hasFinding(row: number): boolean {
    return this.#viewed.analysis.marks.has(row) || this.#waitsInVain(row);
  }

  idOf(row: number): string | undefined {
    const line = this.#viewed.analysis.timeline.at(row);
    return line?.type === 'line' ? readEnvelope(this.#viewed.capture, line).id : undefined;
  }

  of(row: number): RowView | undefined {
    const { timeline } = this.#viewed.analysis;
    const line = timeline.at(row);
    if (!line) return undefined;
    const marks = this.#marksOf(row);
    if (line.type === 'event') return { type: 'event', row, timeUs: line.timeUs, text: eventText(line.event), marks };
    return {
      ...line,
      ...this.#preview(row, line, marks),
      row,
      marks,
      state: line.kind === 'request' ? this.stateOf(row) : undefined,
      latencyUs: line.partner === undefined ? undefined : Math.abs(timeline.timeOf(line.partner) - line.timeUs),
    };
  }

  /** With what only the detail pane needs. */
  detailOf(row: number): RowView | undefined {
    const view = this.of(row);
    if (view?.type !== 'line') return view;
    const [next] = this.#viewed.capture.readBytes(view.stream, view.offset + view.length, 1);
    return {
      ...view,
      endingLength: view.isFinished ? Number(next === CARRIAGE_RETURN) + 1 : 0,
      message: this.#messageAround(view),
    };
  }

  #waitsInVain(row: number): boolean {
    if (this.#unanswered.length === 0 || this.#viewed.analysis.timeline.kindOf(row) !== 'request') return false;
    const state = this.stateOf(row);
    return state === 'unanswered' || state === 'lost';
  }

  #marksOf(row: number): MarkView[] {
    const { marks: allMarks, timeline } = this.#viewed.analysis;
    const marks = allMarks.of(row);
    // A late reply withdraws the finding, so the analysis marks only the first of the requests that it counts.
    if (marks.length === 0 && this.#waitsInVain(row)) {
      const finding = this.#unanswered.find(({ method }) => method === timeline.methodOf(row)) ?? this.#unanswered[0];
      if (finding) marks.push({ offset: timeline.offsetOf(row), length: 0, finding: finding.id });
    }
    return marks.slice(0, MAX_MARKS).map((mark) => {
      const finding = this.#findings.get(mark.finding);
      // Nothing is wrong with the bytes of a request that waits in vain.
      const isOffending = finding?.rule !== 'unanswered-request';
      return { ...mark, length: isOffending ? mark.length : 0, severity: finding?.severity ?? 'error' };
    });
  }

  #preview(row: number, line: LineRow, marks: MarkView[]): LinePreview {
    const offending = marks.filter(({ length }) => length > 0);
    const key = JSON.stringify([line.length, line.kind, offending]);
    const cached = this.#previews.get(row);
    if (cached?.key === key) return cached.preview;
    if (this.#previews.size >= MAX_CACHED) this.#previews.clear();
    const preview = previewLine(this.#viewed.capture, line, offending);
    this.#previews.set(row, { key, preview });
    return preview;
  }

  /** A message over several lines has its kind on the first, and a mark on each. */
  #messageAround({ row, stream, marks }: LineView): LineView['message'] {
    const { timeline, marks: allMarks } = this.#viewed.analysis;
    const id = marks.find(({ finding }) => this.#findings.get(finding)?.rule === 'multiline-message')?.finding;
    if (id === undefined) return undefined;

    const walk = (step: 1 | -1): number => {
      let last = row;
      for (
        let next = row + step;
        next >= 0 && next < timeline.length && Math.abs(next - row) < MAX_MESSAGE_ROWS;
        next += step
      ) {
        if (timeline.streamOf(next) !== stream) continue;
        const startsAnother = timeline.kindOf(step > 0 ? next : last) !== 'text';
        if (startsAnother || !allMarks.of(next).some(({ finding }) => finding === id)) break;
        last = next;
      }
      return last;
    };
    const offset = timeline.offsetOf(walk(-1));
    const last = walk(1);
    return { offset, length: timeline.offsetOf(last) + timeline.lengthOf(last) - offset };
  }
}
