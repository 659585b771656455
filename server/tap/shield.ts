import { Transform, type TransformCallback, type Writable } from 'node:stream';
import type { Fault, FaultKind, Frame } from '../core/framing/frame.ts';
import { placeOf, type Span, textOf, wholeLine } from '../core/framing/line.ts';
import { StreamReader } from '../core/framing/stream-reader.ts';
import { toBytes, toWireText } from '../core/text/wire-text.ts';
import { HostSide, messagesOf } from './host-side.ts';

/** How long a message waits for its newline. Judging a long line again and again would cost more than reading it. */
const PATIENCE_MS = 10;
const PATIENCE_MS_PER_BYTE = 1e-4;

/** Some hosts never read stderr. What we move there holds up their messages only past this. */
const MAX_BACKLOG_BYTES = 32e6;

/** The faults whose bytes are no part of any message. */
const FOREIGN = new Set<FaultKind>([
  'stray-text',
  'stray-json',
  'glued-text',
  'interleaved-message',
  'truncated-message',
]);

function foreignSpan(fault: Fault): Span | undefined {
  if (fault.kind === 'invalid-json') return wholeLine(fault.line);
  return FOREIGN.has(fault.kind) ? fault : undefined;
}

/** The methods that both sides send, so that the same one in each direction is no echo. */
const TWO_WAY = /^(?:ping$|tasks\/|notifications\/(?:cancelled|progress|tasks))/;

/** Passes on a server's stdout as whole messages, one a line, and writes everything else to `rest`. */
export class Shield extends Transform {
  readonly #rest: Writable;
  readonly #host = new HostSide();
  readonly #reader = new StreamReader(
    'stdout',
    { frame: (frame) => this.#take(frame), fault: (fault) => this.#divert(fault), header() {} },
    this.#host,
  );
  /** By offset, how many characters went to `rest` before they were judged for good. */
  #shownEarly = new Map<number, number>();
  #messages = '';
  #others = '';
  #lastRecovered: string | undefined;
  #decidedBytes = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(rest: Writable) {
    super();
    this.#rest = rest;
  }

  /** Takes each chunk that the host sends, before the server can answer it. */
  overhear(chunk: Buffer): void {
    this.#host.push(chunk);
  }

  override _transform(chunk: Buffer, _encoding: string, done: TransformCallback): void {
    this.#reader.push(toWireText(chunk), 0);
    if (this.#reader.isUndecided) this.#settleSoon();
    else this.#divertProvisional();
    this.#release(done);
  }

  override _flush(done: TransformCallback): void {
    clearTimeout(this.#timer);
    this.#reader.settle(true);
    this.#divertProvisional();
    this.#release(done);
  }

  #settleSoon(): void {
    const waitMs = PATIENCE_MS + (this.#reader.size - this.#decidedBytes) * PATIENCE_MS_PER_BYTE;
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      this.#reader.settle(false);
      // Ending the line keeps a server that never writes a newline from being read again from its first byte.
      if (this.#reader.provisionalFaults.at(-1)?.kind === 'missing-newline') this.#reader.push('\n', 0);
      this.#divertProvisional();
      this.#release(() => {});
    }, waitMs);
  }

  #take(frame: Frame): void {
    const { text, isExact, fate, line } = frame;
    this.#decidedBytes = line.offset + line.length;
    const messages = messagesOf(frame);
    const isEcho = messages.some(
      (message) =>
        typeof message['method'] === 'string' && !TWO_WAY.test(message['method']) && this.#host.isQuotation(message),
    );
    // A server that logs a reply and then sends it has had the first copy delivered already.
    const isRepeat = fate.damage === undefined && text === this.#lastRecovered;
    this.#lastRecovered = fate.damage === 'glued-text' && !('method' in frame.value) ? text : undefined;
    if (isRepeat) return;

    if (isExact && !isEcho) {
      for (const message of messages) this.#host.noteDelivered(message);
      this.#messages += `${frame.hasHeader ? text.replaceAll(/[\r\n]/g, '') : text}\n`;
    } else if (fate.damage !== 'invalid-json') this.#others += `${text}\n`;
  }

  #divert(fault: Fault): void {
    this.#decidedBytes = Math.max(this.#decidedBytes, fault.line.offset);
    const span = foreignSpan(fault);
    if (!span) return;
    const shown = this.#shownEarly.size > 0 ? (this.#shownEarly.get(placeOf(span).offset) ?? 0) : 0;
    const text = textOf(span).slice(shown);
    if (shown === 0 || text !== '') this.#others += `${text}\n`;
  }

  /** A prompt, or the last line before a hang, may never be followed by the bytes that would settle it. */
  #divertProvisional(): void {
    const faults = this.#reader.provisionalFaults;
    for (const fault of faults) this.#divert(fault);
    const spans = faults.flatMap((fault) => foreignSpan(fault) ?? []);
    this.#shownEarly = new Map(spans.map((span) => [placeOf(span).offset, span.end - span.start]));
    if (!this.#reader.isUndecided) this.#decidedBytes = this.#reader.size;
  }

  /** Bytes that are not UTF-8 become U+FFFD in a message, since they stop some clients for good. */
  #release(done: () => void): void {
    const [messages, others] = [this.#messages, this.#others];
    this.#messages = this.#others = '';
    if (messages !== '') this.push(messages);
    if (others !== '') this.#rest.write(toBytes(others));
    if (this.#rest.writableLength > MAX_BACKLOG_BYTES) this.#rest.write('', () => done());
    else done();
  }
}
