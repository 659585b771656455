import type { CaptureEvent, EventOf } from './capture/events.ts';
import { type EventRecord, SETTLE_MS } from './capture/format.ts';

export type Timed<Name extends CaptureEvent['event']> = EventOf<Name> & { t: number; row: number | undefined };

/** The clock, and what the events say has happened to the process. */
export class Lifetime {
  nowUs = 0;
  /** When the client closed stdin, if it did so before the server left. */
  stdinClosedUs: number | undefined;
  /** When the server was first sent a signal. */
  signalledUs: number | undefined;
  /** When recording first failed. Nothing can be said of what did not arrive after it. */
  gapUs: number | undefined;
  /** Whether the capture has no more traffic, even if it records no exit. */
  isComplete = false;
  exit: Timed<'exit'> | undefined;
  spawnFailure: Timed<'spawn-failed'> | undefined;
  readonly #events = new Map<string, (EventRecord & { row: number | undefined })[]>();

  get isOver(): boolean {
    return this.exit !== undefined || this.spawnFailure !== undefined;
  }

  get wasAskedToStop(): boolean {
    return this.stdinClosedUs !== undefined || this.signalledUs !== undefined;
  }

  /** How long the client can be said to have waited. */
  get waitedUntilUs(): number {
    const { nowUs } = this;
    return Math.min(this.stdinClosedUs ?? nowUs, this.signalledUs ?? nowUs, this.gapUs ?? nowUs, this.exit?.t ?? nowUs);
  }

  /** Whether whatever would follow at once from a moment has had time to. */
  hasSettled(sinceUs: number): boolean {
    return this.isComplete || this.isOver || this.wasAskedToStop || this.nowUs - sinceUs >= SETTLE_MS * 1000;
  }

  events<Name extends CaptureEvent['event']>(name: Name): Timed<Name>[] {
    // oxlint-disable-next-line no-unsafe-type-assertion -- `add` files each event under its own name
    return (this.#events.get(name) ?? []) as Timed<Name>[];
  }

  add(event: EventRecord, row: number | undefined): void {
    const list = this.#events.get(event.event) ?? [];
    this.#events.set(event.event, list);
    list.push({ ...event, row });
    if (event.event === 'gap' && !event.isTorn) this.gapUs ??= event.t;
    if (this.isOver) return;
    if (event.event === 'exit') this.exit = { ...event, row };
    else if (event.event === 'spawn-failed') this.spawnFailure = { ...event, row };
    else if (event.event === 'signal') this.signalledUs ??= event.t;
    else if (event.event === 'end' && event.of === 'stdin') this.stdinClosedUs ??= event.t;
  }
}
