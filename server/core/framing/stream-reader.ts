import type { Stream } from '../capture/format.ts';
import { type Conversation, type Fate, type Fault, type Frame, NO_CONVERSATION } from './frame.ts';
import { Framer, type LineSink } from './framer.ts';
import { LineSplitter, type RowKeeper } from './line-splitter.ts';
import { type Line, placeOf } from './line.ts';

export interface StreamSink extends LineSink {
  /** Each finished line, before what it holds. */
  line?(line: Line): void;
}

function countRows(): RowKeeper {
  let rows = 0;
  return { addLine: () => rows++, resize: () => {} };
}

/**
 * Reads stdin or stdout: wire text in, messages and faults out. What reaches the sink's `fault` depends only on the
 * bytes, never on how they were cut into chunks. Each message reaches `frame` once.
 */
export class StreamReader {
  readonly #sink: StreamSink;
  readonly #splitter: LineSplitter;
  readonly #framer: Framer;
  /** By offset, the messages that `settle` passed on before their line was finished. */
  readonly #early = new Map<number, { fate: Fate; isExact: boolean }>();
  #previewed: Fault[] = [];

  constructor(stream: Stream, sink: StreamSink, conversation: Conversation = NO_CONVERSATION, rows = countRows()) {
    this.#sink = sink;
    const frame = (found: Frame): void => this.#pass(found, false);
    this.#framer = new Framer(
      { frame, fault: (fault) => sink.fault(fault), header: (line) => sink.header(line) },
      conversation,
    );
    this.#splitter = new LineSplitter(stream, rows, (line) => {
      sink.line?.(line);
      this.#framer.push(line);
      if (this.#previewed.length > 0 && !this.#framer.isHolding) this.#previewed = [];
    });
  }

  /** Bytes so far. */
  get size(): number {
    return this.#splitter.size;
  }

  /** Whether some bytes have not been judged for good. */
  get isUndecided(): boolean {
    return this.#splitter.hasTail || this.#framer.isHolding;
  }

  /** The faults in those bytes, as of the last `settle`. More bytes may withdraw or change them. */
  get provisionalFaults(): Fault[] {
    const held = this.#framer.heldFault;
    return held ? [held, ...this.#previewed] : this.#previewed;
  }

  tail(): Line | undefined {
    return this.#splitter.tail();
  }

  push(text: string, timeUs: number): void {
    this.#splitter.push(text, timeUs);
  }

  /** Judges the undecided bytes as they stand, because the stream has paused or ended, and passes on their messages. */
  settle(hasEnded: boolean): void {
    const faults: Fault[] = [];
    this.#framer.preview(this.tail(), hasEnded, {
      frame: (frame) => this.#pass(frame, true),
      fault: (fault) => faults.push(fault),
      header: (line) => this.#sink.header(line),
    });
    this.#previewed = faults;
  }

  #pass(frame: Frame, isEarly: boolean): void {
    if (this.#early.size === 0 && !isEarly) return this.#sink.frame(frame);
    const { offset } = placeOf(frame);
    const earlier = this.#early.get(offset);
    if (!isEarly) this.#early.delete(offset);
    if (earlier) earlier.fate.damage = frame.fate.damage;
    if (earlier && (earlier.isExact || !frame.isExact)) return;
    if (isEarly) this.#early.set(offset, { fate: frame.fate, isExact: frame.isExact });
    this.#sink.frame(frame);
  }
}
