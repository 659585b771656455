import { Transform, type TransformCallback, type Writable } from 'node:stream';
import type { Fault, FaultKind, Frame } from '../core/framing/frame.ts';
import { textOf } from '../core/framing/line.ts';
import { StreamReader } from '../core/framing/stream-reader.ts';
import { toBytes, toWireText } from '../core/text/wire-text.ts';
import { HostSide, messagesOf } from './host-side.ts';

/** How long a message waits for its newline. Judging a long line again and again would cost more than reading it. */
const PATIENCE_MS = 10;
const PATIENCE_MS_PER_BYTE = 1e-4;

/** The faults whose bytes are no part of any message. */
const FOREIGN = new Set<FaultKind>([
  'stray-text',
  'stray-json',
  'glued-text',
  'interleaved-message',
  'truncated-message',
]);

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
  readonly #diverted = new WeakSet<Fault>();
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
      if (!this.#reader.isUndecided) this.#divertProvisional();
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
    if (this.#diverted.has(fault)) return;
    if (fault.kind === 'invalid-json') this.#others += `${fault.line.text}\n`;
    else if (FOREIGN.has(fault.kind)) this.#others += `${textOf(fault)}\n`;
  }

  #divertProvisional(): void {
    this.#decidedBytes = this.#reader.size;
    for (const fault of this.#reader.provisionalFaults) {
      this.#divert(fault);
      this.#diverted.add(fault);
    }
  }

  /** Bytes that are not UTF-8 become U+FFFD in a message, since they stop some clients for good. */
  #release(done: () => void): void {
    const [messages, others] = [this.#messages, this.#others];
    this.#messages = this.#others = '';
    if (messages !== '') this.push(messages);
    if (others === '') done();
    else this.#rest.write(toBytes(others), () => done());
  }
}
