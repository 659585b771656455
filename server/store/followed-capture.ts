import { appendFileSync, watch } from 'node:fs';
import { resolve } from 'node:path';
import { setImmediate as nextTurn, setTimeout as delay } from 'node:timers/promises';
import type { Analysis } from '../core/analysis.ts';
import { Capture } from '../core/capture/capture.ts';
import type { CaptureEvent } from '../core/capture/events.ts';
import { encodeRecord, type EventRecord } from '../core/capture/format.ts';
import type { CaptureHeader } from '../core/capture/header.ts';
import { type CaptureBytes, openCaptureBytes, unreadable } from './capture-bytes.ts';
import { CaptureWriter } from './capture-writer.ts';
import { isInDataFolder } from './data-folder.ts';
import { readSideFile, sideFileOf } from './side-file.ts';
import { isWriterAlive } from './writer-alive.ts';

const SLICE_BYTES = 128 * 1024;
const LONGEST_TURN_MS = 10;
const LARGE_BYTES = 50e6;
const POLL_MS = 100;
const NEWLINE = 0x0a;

/** A capture file and its analysis, kept up to date as the file grows. */
export class FollowedCapture {
  readonly file: string;
  readonly capture: Capture;
  readonly analysis: Analysis;
  /** What the report knows and the file's own bytes do not. */
  readonly evidence: EventRecord[] = [];
  readonly #bytes: CaptureBytes;
  readonly #listeners = new Set<() => void>();
  /** Set when this process records the file. */
  #writer: CaptureWriter | undefined;
  #stopWatching: (() => void) | undefined;
  #reading: Promise<void> | undefined;
  #failure: Error | undefined;
  #position = 0;
  #restMs = 0;
  #sideRecords = 0;
  #hasEnded = false;
  #isClosed = false;

  private constructor(file: string) {
    this.file = resolve(file);
    this.#bytes = openCaptureBytes(file);
    this.capture = new Capture(this.#bytes.read);
    try {
      while (!this.capture.analysis) if (!this.#readSlice()) this.capture.end();
    } catch (error) {
      this.#bytes.close();
      throw unreadable(file, error);
    }
    this.analysis = this.capture.analysis;
  }

  /**
   * Opens a capture or a shared page, and goes on reading it in the background. A large one rests for `restMs` after
   * its first rows.
   */
  static async open(file: string, restMs = 0): Promise<FollowedCapture> {
    const followed = new FollowedCapture(file);
    if (followed.#bytes.size() > LARGE_BYTES) followed.#restMs = restMs;
    if (isWriterAlive(followed.analysis.header)) followed.#watch();
    followed.#readSoon();
    return followed;
  }

  /** Creates a capture. Each record of the writer is analysed before its call returns. */
  static record(file: string, header: CaptureHeader, maxBytes?: number): [FollowedCapture, CaptureWriter] {
    const writer = new CaptureWriter(file, header, {
      maxBytes,
      onWrite: (record) => {
        followed.#analyse(record);
        followed.#announce();
      },
      onGap: (reason) => {
        if (followed.analysis.lifetime.gapUs === undefined) followed.remember({ event: 'gap', reason }, writer.nowUs);
      },
    });
    const followed: FollowedCapture = new FollowedCapture(file);
    followed.#writer = writer;
    return [followed, writer];
  }

  /** The bytes that have been analysed. */
  get size(): number {
    return this.#position;
  }

  get progress(): { readBytes: number; totalBytes: number } {
    return { readBytes: this.#position, totalBytes: Math.max(this.#position, this.#bytes.size()) };
  }

  get isLive(): boolean {
    return !this.analysis.lifetime.isOver && (this.#writer !== undefined || this.#stopWatching !== undefined);
  }

  /** Why reading broke off, if it did. */
  get failure(): string | undefined {
    return this.#failure?.message;
  }

  /** Resolves when everything that is now in the file has been analysed. */
  async caughtUp(): Promise<void> {
    await this.#reading;
    if (!this.#writer) this.#readSoon();
    await this.#reading;
    if (this.#failure) throw this.#failure;
  }

  /** The listener runs in the midst of recording, so it must not write to the server. Returns the way to stop. */
  onChange(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Adds what a follow-up run learned. It is stored only where the file is ours to change. */
  addEvidence(event: CaptureEvent): void {
    if (this.#isClosed) return;
    if (this.#writer?.isOpen) return this.#writer.event(event);
    const isExport = this.#bytes.isEmbedded || this.analysis.header.redacted !== undefined;
    const isOurs = this.#writer !== undefined || (isInDataFolder(this.file) && !isExport);
    if (!isOurs || !this.#store(encodeRecord({ t: this.analysis.nowUs, ...event }))) this.remember(event);
  }

  /** Tells the analysis of an event that cannot be stored. */
  remember(event: CaptureEvent, t = this.analysis.nowUs): void {
    const record = { ...event, t };
    this.evidence.push(record);
    this.analysis.push(record);
    this.#announce();
  }

  close(): void {
    this.#hasEnded = this.#isClosed = true;
    this.#unwatch();
    this.#listeners.clear();
    this.#bytes.close();
  }

  #store(line: string): boolean {
    // A newline after a torn record would turn a kill into damage.
    const isAtWholeEnd =
      this.#position === this.#bytes.size() && this.#bytes.read(this.#position - 1, 1)[0] === NEWLINE;
    const canAppend = isAtWholeEnd && !this.isLive;
    try {
      appendFileSync(canAppend ? this.file : sideFileOf(this.file), line, { mode: 0o600 });
    } catch {
      return false;
    }
    if (!canAppend) this.#mergeSideFile();
    else while (this.#readSlice()) this.#announce();
    return true;
  }

  #mergeSideFile(): void {
    for (const record of readSideFile(this.file).slice(this.#sideRecords)) {
      this.#sideRecords += 1;
      this.remember(record);
    }
  }

  /** `fs.watch` misses changes and is absent on some file systems, so it only makes the poll quicker. */
  #watch(): void {
    const poll = setInterval(() => this.#readSoon(), POLL_MS).unref();
    this.#stopWatching = () => clearInterval(poll);
    try {
      const watcher = watch(this.file, { persistent: false }, () => this.#readSoon()).on('error', () => {});
      this.#stopWatching = () => {
        clearInterval(poll);
        watcher.close();
      };
    } catch {
      // The poll is enough.
    }
  }

  #unwatch(): void {
    this.#stopWatching?.();
    this.#stopWatching = undefined;
  }

  #readSoon(): void {
    if (this.#hasEnded) return;
    this.#reading ??= this.#readOn()
      .catch((error: unknown) => {
        this.#failure = unreadable(this.file, error);
        this.#finish();
      })
      .finally(() => (this.#reading = undefined));
  }

  async #readOn(): Promise<void> {
    // Asked before the size, so that a writer's last records are not missed.
    const isFinal = !isWriterAlive(this.analysis.header);
    const size = this.#bytes.size();
    for (let hasMore = true; hasMore && this.#position < size;) {
      const turnEndMs = performance.now() + LONGEST_TURN_MS;
      do hasMore = this.#readSlice();
      while (hasMore && performance.now() < turnEndMs);
      this.#announce();
      if (hasMore) await (this.#restMs > 0 ? delay(this.#restMs) : nextTurn());
      this.#restMs = 0;
    }
    if (this.#hasEnded) return;
    this.#mergeSideFile();
    if (!isFinal) return;
    this.capture.end();
    this.#finish();
  }

  #finish(): void {
    this.#hasEnded = true;
    this.#unwatch();
    this.#announce();
  }

  /** False at the end of the file. */
  #readSlice(): boolean {
    const bytes = this.#bytes.read(this.#position, SLICE_BYTES);
    if (bytes.length > 0) this.#analyse(bytes);
    return bytes.length > 0;
  }

  #analyse(bytes: Uint8Array): void {
    this.#position += bytes.length;
    this.capture.write(bytes);
  }

  #announce(): void {
    for (const listener of this.#listeners) listener();
  }
}
