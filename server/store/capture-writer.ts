import { closeSync, openSync, rmSync, truncateSync, writeSync } from 'node:fs';
import type { CaptureEvent } from '../core/capture/events.ts';
import { encodeRecord, SETTLE_MS, type Stream } from '../core/capture/format.ts';
import type { CaptureHeader } from '../core/capture/header.ts';
import { messageOf } from '../core/user-error.ts';
import { encodeChunk } from './encode-chunk.ts';

const DEFAULT_MAX_BYTES = 2e9;
const LONGEST_TICK_MS = 5000;

export interface WriterOptions {
  maxBytes?: number;
  /** Called with each record after the header, once it is on disk. */
  onWrite?: (record: Buffer) => void;
  /** Called once, when recording stops early. */
  onGap?: (reason: string) => void;
}

/** Appends records synchronously, so whatever is forwarded after a call survives a kill. Only creating it can throw. */
export class CaptureWriter {
  readonly #startNs = process.hrtime.bigint();
  readonly #file: string;
  readonly #options: WriterOptions;
  readonly #timeoutMs: number;
  readonly #ticker: NodeJS.Timeout;
  #descriptor: number | undefined;
  #size = 0;
  #lastChunkUs = 0;
  #nextTickUs = Infinity;

  constructor(file: string, header: CaptureHeader, options: WriterOptions = {}) {
    this.#file = file;
    this.#options = options;
    this.#timeoutMs = header.timeoutMs;
    this.#descriptor = openSync(file, 'ax', 0o600);
    try {
      this.#append(this.#descriptor, Buffer.from(encodeRecord(header)));
    } catch (error) {
      closeSync(this.#descriptor);
      rmSync(file);
      throw error;
    }
    this.#ticker = setInterval(() => this.#tick(), SETTLE_MS / 5).unref();
  }

  get nowUs(): number {
    return Number((process.hrtime.bigint() - this.#startNs) / 1000n);
  }

  get isOpen(): boolean {
    return this.#descriptor !== undefined;
  }

  chunk(stream: Stream, bytes: Buffer): void {
    const t = this.nowUs;
    this.#lastChunkUs = t;
    this.#nextTickUs = t + SETTLE_MS * 1000;
    if (this.isOpen) this.#write(encodeChunk(t, stream, bytes));
  }

  event(event: CaptureEvent): void {
    this.#write(this.#encode(event));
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

  #encode(event: CaptureEvent): Buffer {
    return Buffer.from(encodeRecord({ t: this.nowUs, ...event }));
  }

  #write(record: Buffer): void {
    const descriptor = this.#descriptor;
    if (descriptor === undefined) return;
    const { maxBytes = DEFAULT_MAX_BYTES, onWrite } = this.#options;
    if (this.#size >= maxBytes) return this.#giveUp(descriptor, `the capture reached its limit of ${maxBytes} bytes`);
    try {
      this.#append(descriptor, record);
    } catch (error) {
      return this.#giveUp(descriptor, messageOf(error));
    }
    onWrite?.(record);
  }

  #append(descriptor: number, bytes: Buffer): void {
    for (let written = 0; written < bytes.length;) written += writeSync(descriptor, bytes, written);
    this.#size += bytes.length;
  }

  #giveUp(descriptor: number, reason: string): void {
    const gap = this.#encode({ event: 'gap', reason });
    const sizeBefore = this.#size;
    try {
      // Dropping the torn record usually frees enough room to say why.
      truncateSync(this.#file, this.#size);
      this.#append(descriptor, gap);
    } catch {
      // `onGap` is the only report that is left.
    }
    this.close();
    if (this.#size > sizeBefore) this.#options.onWrite?.(gap);
    this.#options.onGap?.(reason);
  }
}
