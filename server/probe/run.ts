import { setTimeout as delay } from 'node:timers/promises';
import type { Analysis } from '../core/analysis.ts';
import type { CaptureEvent } from '../core/capture/events.ts';
import { DEFAULT_TIMEOUT_MS, type Handshake } from '../core/capture/format.ts';
import { messageOf, UserError } from '../core/user-error.ts';
import { headerFor } from '../process/header.ts';
import { onInterrupt } from '../process/interrupt.ts';
import type { LaunchSpec } from '../process/launch-spec.ts';
import { GRACE_MS, ServerProcess } from '../process/server-process.ts';
import { clearTarget } from '../store/capture-target.ts';
import type { CaptureWriter } from '../store/capture-writer.ts';
import { capturesFolder, newCaptureFile } from '../store/data-folder.ts';
import { FollowedCapture } from '../store/followed-capture.ts';
import { replayReference } from '../store/replayed-file.ts';

const POLL_MS = 10;

export interface RunOptions {
  /** Where to record. By default, a new file in the data folder. */
  file?: string;
  timeoutMs?: number;
  handshake?: Handshake;
  /** The file of the capture that this run replays. */
  replayOf?: string;
  maxBytes?: number;
  /** Whether to look at the runtime's version and the build's age. True by default. */
  inspects?: boolean;
}

function startRecording(spec: LaunchSpec, options: RunOptions): [FollowedCapture, CaptureWriter] {
  const { file, timeoutMs = DEFAULT_TIMEOUT_MS, handshake, maxBytes } = options;
  const replayOf = options.replayOf && replayReference(options.replayOf, file);
  const header = headerFor(spec, { origin: 'launch', timeoutMs, handshake, replayOf });
  try {
    if (file !== undefined) clearTarget(file);
    return FollowedCapture.record(file ?? newCaptureFile(), header, maxBytes);
  } catch (error) {
    const advice =
      file === undefined ? ' Set STDIOSCOPE_HOME to a folder that can be written, or name a file with --out.' : '';
    throw new UserError(
      `Cannot record to ${file ?? capturesFolder()}. ${messageOf(error).replace(/\.?$/, '.')}${advice}`,
    );
  }
}

/** One launch of a server: its process, and the capture that records it. */
export class Run {
  readonly spec: LaunchSpec;
  readonly options: RunOptions;
  readonly followed: FollowedCapture;
  readonly analysis: Analysis;
  /** Resolves once the exit, or the failure to spawn, is recorded. */
  readonly ended: Promise<void>;
  /** Resolves once what the disk says about the launch is recorded. */
  readonly inspected: Promise<void>;
  readonly #writer: CaptureWriter;
  readonly #process: ServerProcess;
  #stopping: Promise<void> | undefined;

  constructor(spec: LaunchSpec, options: RunOptions = {}) {
    this.spec = spec;
    this.options = options;
    [this.followed, this.#writer] = startRecording(spec, options);
    this.analysis = this.followed.analysis;
    const forgetInterrupt = onInterrupt(() => this.#terminate());
    this.#process = new ServerProcess(spec, {
      chunk: (stream, bytes) => this.#writer.chunk(stream, bytes),
      event: (event) => this.#record(event),
    });
    this.ended = this.#process.ended.then(() => {
      this.#writer.close();
      forgetInterrupt();
    });
    this.inspected = options.inspects === false ? Promise.resolve() : this.#inspect();
  }

  get isOver(): boolean {
    return this.analysis.lifetime.isOver;
  }

  get canWrite(): boolean {
    return this.#process.canWrite;
  }

  /** On the capture's clock. */
  get nowUs(): number {
    return this.#writer.nowUs;
  }

  write(bytes: Uint8Array | string): void {
    this.#process.write(Buffer.from(bytes));
  }

  /** Records that time has passed, which the analysis cannot know otherwise. */
  tick(): void {
    this.#writer.event({ event: 'tick' });
  }

  /** Resolves when the condition holds, or the run is over. */
  async until(condition: () => boolean): Promise<void> {
    while (!this.isOver && !condition()) await delay(POLL_MS);
  }

  closeStdin(): void {
    this.#process.closeStdin();
  }

  /** The shutdown that the specification asks for: close stdin, wait, SIGTERM, wait, SIGKILL. */
  stop(): Promise<void> {
    this.#stopping ??= this.#shutDown();
    return this.#stopping;
  }

  kill(): Promise<void> {
    this.#process.signal('SIGKILL');
    return this.ended;
  }

  /** Loaded only now, while the server starts. */
  async #inspect(): Promise<void> {
    const { inspectLaunch } = await import('../process/inspect-launch.ts');
    for (const event of await inspectLaunch(this.spec)) this.followed.addEvidence(event);
  }

  async #shutDown(): Promise<void> {
    this.closeStdin();
    await ((await this.#process.endsWithin(GRACE_MS)) ? this.ended : this.#terminate());
  }

  async #terminate(): Promise<void> {
    this.#process.signal('SIGTERM');
    await ((await this.#process.endsWithin(GRACE_MS)) ? this.ended : this.kill());
  }

  /** After recording has stopped, the analysis still has to learn how the process ends. */
  #record(event: CaptureEvent): void {
    this.#writer.event(event);
    if (!this.#writer.isOpen) this.followed.remember(event, this.nowUs);
  }
}
