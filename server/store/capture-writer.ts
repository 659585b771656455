import { isUtf8 } from 'node:buffer';
import { closeSync, ftruncateSync, openSync, writeSync } from 'node:fs';
import type { CaptureEvent } from '../core/capture/events.ts';
import { type CaptureRecord, encodeRecord, SETTLE_MS, type Stream } from '../core/capture/format.ts';
import type { CaptureHeader } from '../core/capture/header.ts';
import { messageOf } from '../core/user-error.ts';

const DEFAULT_MAX_BYTES = 2e9;
const LONGEST_TICK_MS = 5000;

export interface WriterOptions {
  maxBytes?: number;
  /** Called after each record is on disk. */
  onWrite?: () => void;
  /** Called once, when recording stops early. */
  onGap?: (reason: string) => void;
}

/** Appends records synchronously, so whatever is forwarded after a call survives a kill. Only creating it can throw. */
export class CaptureWriter {
  readonly #startNs = process.hrtime.bigint();
  readonly #options: WriterOptions;
  readonly #timeoutMs: number;
  readonly #ticker: NodeJS.Timeout;
  #descriptor: number | undefined;
  #size = 0;
  #lastChunkUs = 0;
  #nextTickUs = Infinity;

  constructor(file: string, header: CaptureHeader, options: WriterOptions = {}) {
    this.#options = options;
    this.#timeoutMs = header.timeoutMs;
    this.#descriptor = openSync(file, 'ax', 0o600);
    this.#append(this.#descriptor, encodeRecord(header));
    this.#ticker = setInterval(() => this.#tick(), SETTLE_MS / 5).unref();
  }

  get nowUs(): number {
    return Number((process.hrtime.bigint() - this.#startNs) / 1000n);
  }

  chunk(stream: Stream, bytes: Buffer): void {
    const t = this.nowUs;
    this.#lastChunkUs = t;
    this.#nextTickUs = t + SETTLE_MS * 1000;
    this.#write(
      isUtf8(bytes) ? { t, stream, text: bytes.toString() } : { t, stream, base64: bytes.toString('base64') },
    );
  }

  event(event: CaptureEvent): void {
    this.#write({ t: this.nowUs, ...event });
  }

  close(): void {
    clearInterval(this.#ticker);
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }

  /** The core has no clock, so a silence is recorded, ever more sparsely, until any request in it has timed out. */
  #tick(): void {
    const now = this.nowUs;
    if (now < this.#nextTickUs) return;
    const quietUs = now - this.#lastChunkUs;
    const untilTimeoutUs = this.#timeoutMs * 1000 - quietUs;
    this.#nextTickUs =
      untilTimeoutUs < 0 ? Infinity : now + Math.min(quietUs * 3, LONGEST_TICK_MS * 1000, untilTimeoutUs);
    this.event({ event: 'tick' });
  }

  #write(record: CaptureRecord): void {
    const descriptor = this.#descriptor;
    if (descriptor === undefined) return;
    const { maxBytes = DEFAULT_MAX_BYTES, onWrite } = this.#options;
    try {
      if (this.#size >= maxBytes) this.#giveUp(descriptor, `the capture reached its limit of ${maxBytes} bytes`);
      else this.#append(descriptor, encodeRecord(record));
    } catch (error) {
      this.#giveUp(descriptor, messageOf(error));
    }
    onWrite?.();
  }

  #append(descriptor: number, line: string): void {
    const bytes = Buffer.from(line);
    for (let written = 0; written < bytes.length;) written += writeSync(descriptor, bytes, written);
    this.#size += bytes.length;
  }

  #giveUp(descriptor: number, reason: string): void {
    try {
      // Dropping the torn record usually frees enough room to say why.
      ftruncateSync(descriptor, this.#size);
      this.#append(descriptor, encodeRecord({ t: this.nowUs, event: 'gap', reason }));
    } catch {
      // `onGap` is the only report that is left.
    }
    this.close();
    this.#options.onGap?.(reason);
  }
}
