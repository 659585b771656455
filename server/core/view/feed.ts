import type { Analysis } from '../analysis.ts';
import type { CaptureState, Standing, Summary } from '../wire/capture-state.ts';
import type { Command, Frame, RowWindow, Selection } from '../wire/feed.ts';
import { RequestSpans } from './request-spans.ts';
import { RowViews } from './row-views.ts';
import { ShownRows } from './shown-rows.ts';
import { summariser } from './summary.ts';
import type { ViewedCapture } from './viewed-capture.ts';

/** After a frame, news waits this many times as long as the frame took, so that recording keeps most of the time. */
const REST_FACTOR = 5;
/** A stream of news is drawn at this pace. Faster would not be read, and would take the processor from the server. */
const NEWS_FRAME_MS = 40;
/** The same, while a saved capture is read or searched and only the progress moves. */
const PROGRESS_FRAME_MS = 200;
/** A tab that has been silent this long is stalled, and no search is carried on for it. */
const STALLED_MS = 1000;

/** What a feed needs from where it runs: the backend, or the page itself. */
export interface FeedHost {
  capture: ViewedCapture;
  standing(): Standing;
  send(frame: Frame): void;
  nowMs(): number;
  /** Returns a way to cancel the task. */
  later(task: () => void, delayMs: number): () => void;
}

/** One tab's view of one capture. It sends only the rows in view, and only when the tab has asked for more. */
export class Feed {
  readonly #host: FeedHost;
  readonly #analysis: Analysis;
  readonly #views: RowViews;
  readonly #requests: RequestSpans;
  readonly #summarise: () => Summary;
  readonly #sent = new Map<string, { value: unknown; json: string }>();
  #shown: ShownRows;
  #view: { first: number | 'end'; count: number } = { first: 0, count: 64 };
  #selected: number | undefined;
  #turn = 0;
  #isStateStale = true;
  #hasNews = true;
  #maySend = false;
  #wasSearching = false;
  #isIndexing = false;
  #heardAtMs = 0;
  #restUntilMs = 0;
  #cancel: (() => void) | undefined;

  constructor(host: FeedHost) {
    this.#host = host;
    this.#analysis = host.capture.analysis;
    this.#views = new RowViews(host.capture);
    this.#requests = new RequestSpans(this.#analysis, this.#views);
    this.#summarise = summariser(this.#analysis);
    this.#shown = new ShownRows(host.capture, this.#views, '');
  }

  command(command: Command): void {
    this.#maySend = true;
    this.#heardAtMs = this.#host.nowMs();
    if (command.type !== 'ready') {
      this.#obey(command);
      this.#hasNews = true;
      this.#restUntilMs = 0;
    }
    this.#schedule(0);
  }

  /** The capture, or its standing, has changed. */
  touch(): void {
    this.#isStateStale = true;
    this.#hasNews = true;
    if (this.#maySend && !this.#cancel) this.#schedule(0);
  }

  close(): void {
    this.#cancel?.();
  }

  #obey(command: Exclude<Command, { type: 'ready' }>): void {
    if (command.type === 'view') {
      this.#view = command;
      return;
    }
    this.#turn++;
    switch (command.type) {
      case 'filter':
        this.#shown = new ShownRows(this.#host.capture, this.#views, command.text);
        break;
      case 'select':
        this.#selected = command.row ?? undefined;
        break;
      case 'move':
        this.#selected = this.#shown.step(this.#selected, command.by) ?? this.#selected;
        break;
      case 'seek-finding':
        this.#selected = this.#shown.seekFinding(this.#selected, command.direction) ?? this.#selected;
        break;
    }
  }

  #schedule(delayMs: number): void {
    this.#cancel?.();
    this.#cancel = this.#host.later(() => this.#work(), delayMs);
  }

  #work(): void {
    this.#cancel = undefined;
    const host = this.#host;
    if (this.#shown.searchSlice()) this.#hasNews = true;
    const isSearching = this.#shown.searched < 1;
    if (this.#wasSearching && !isSearching) this.#restUntilMs = 0;
    this.#wasSearching = isSearching;

    const startMs = host.nowMs();
    if (this.#maySend && this.#hasNews && startMs >= this.#restUntilMs) {
      this.#sendFrame();
      const endMs = host.nowMs();
      this.#restUntilMs =
        endMs +
        Math.max((endMs - startMs) * REST_FACTOR, isSearching || this.#isIndexing ? PROGRESS_FRAME_MS : NEWS_FRAME_MS);
    }

    if (isSearching && (this.#maySend || startMs - this.#heardAtMs < STALLED_MS)) this.#schedule(0);
    else if (this.#maySend && this.#hasNews) this.#schedule(this.#restUntilMs - startMs);
  }

  #sendFrame(): void {
    const frame: Frame = {};
    if (this.#isStateStale) {
      this.#isStateStale = false;
      this.#views.refresh();
      this.#shown.invalidate();
      const state: CaptureState = {
        ...this.#summarise(),
        requests: this.#requests.current(),
        ...this.#host.standing(),
      };
      this.#isIndexing = state.indexed < 1 && !state.isLive;
      const changes = this.#changed(state);
      if (Object.keys(changes).length > 0) frame.state = changes;
    }
    Object.assign(frame, this.#changed({ window: this.#window(), selection: this.#selection() }));
    this.#hasNews = false;
    if (Object.keys(frame).length === 0) return;
    this.#maySend = false;
    this.#host.send(frame);
  }

  /** The keys whose values differ from what was last sent. */
  #changed<Parts extends object>(parts: Parts): Partial<Parts> {
    const changed = Object.entries(parts).filter(([key, value]) => {
      const sent = this.#sent.get(key);
      if (sent && sent.value === value) return false;
      const json = JSON.stringify(value);
      this.#sent.set(key, { value, json });
      return sent?.json !== json;
    });
    return Object.fromEntries(changed) as Partial<Parts>;
  }

  #window(): RowWindow {
    const shown = this.#shown;
    const { first: wanted, count } = this.#view;
    const first = Math.max(0, Math.min(wanted === 'end' ? Infinity : wanted, shown.length - count));
    const length = Math.min(count, shown.length - first);
    return {
      filter: shown.filter,
      searched: shown.searched,
      rowCount: this.#analysis.timeline.length,
      shownCount: shown.length,
      first,
      rows: Array.from({ length }, (_, at) => this.#views.of(shown.rowAt(first + at)) ?? []).flat(),
    };
  }

  #selection(): Selection | null {
    const view = this.#selected === undefined ? undefined : this.#views.detailOf(this.#selected);
    return view ? { view, index: this.#shown.indexOf(view.row) ?? null, turn: this.#turn } : null;
  }
}
