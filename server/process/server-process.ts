import type { ChildProcess } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Readable } from 'node:stream';
import spawn from 'cross-spawn';
import type { CaptureEvent } from '../core/capture/events.ts';
import type { Stream } from '../core/capture/format.ts';
import { findCommand } from './find-command.ts';
import type { LaunchSpec } from './launch-spec.ts';
import { IS_WINDOWS, ProcessTree } from './process-tree.ts';
import { explainSpawnFailure } from './spawn-failure.ts';

export const GRACE_MS = 2000;
/** Counted in steps, so that time in which we were too busy to read does not count. */
const DRAIN = { stepMs: 25, steps: 10 };
const FLOOD_BYTES = 16 * 1024;

export interface Recorder {
  chunk(stream: Stream, bytes: Buffer): void;
  event(event: CaptureEvent): void;
}

/** A server that we launched. Everything that crosses its streams or happens to it is recorded first. */
export class ServerProcess {
  /** Resolves once `exit` or `spawn-failed` is recorded. */
  readonly ended: Promise<void>;
  readonly #recorder: Recorder;
  /** Both are undefined once it no longer runs. */
  #child: ChildProcess | undefined;
  #tree: ProcessTree | undefined;
  #isStdinOpen = true;

  constructor(spec: LaunchSpec, recorder: Recorder) {
    this.#recorder = recorder;
    this.ended = this.#run(spec).catch((error: unknown) => recorder.event(explainSpawnFailure(spec, error)));
  }

  get canWrite(): boolean {
    return this.#child !== undefined && this.#isStdinOpen;
  }

  write(bytes: Buffer): void {
    if (!this.canWrite || bytes.length === 0) return;
    this.#recorder.chunk('stdin', bytes);
    this.#child?.stdin?.write(bytes);
  }

  closeStdin(): void {
    if (!this.canWrite) return;
    this.#isStdinOpen = false;
    this.#tree?.survey();
    this.#recorder.event({ event: 'end', of: 'stdin' });
    this.#child?.stdin?.end();
  }

  signal(signal: 'SIGTERM' | 'SIGKILL'): void {
    if (!this.#tree) return;
    this.#recorder.event({ event: 'signal', signal });
    this.#tree.signal(signal);
  }

  /** Whether it has ended within the time. */
  async endsWithin(waitMs: number): Promise<boolean> {
    let timer: NodeJS.Timeout | undefined;
    const expired = new Promise<boolean>((resolve) => (timer = setTimeout(resolve, waitMs, false)));
    const hasEnded = await Promise.race([this.ended.then(() => true), expired]);
    clearTimeout(timer);
    return hasEnded;
  }

  async #run(spec: LaunchSpec): Promise<void> {
    const { command, args, cwd, env } = spec;
    // cross-spawn would hand it to cmd.exe, whose complaint would be recorded as the server's own.
    if (IS_WINDOWS && findCommand(command, spec) === undefined && !existsSync(path.resolve(cwd, command))) {
      throw Object.assign(new Error(`${command} was not found`), { code: 'ENOENT' });
    }
    // On Windows `detached` would open a console, and would let the child outlive us.
    const child = spawn(command, args, { cwd, env, detached: !IS_WINDOWS, windowsHide: true });
    const exited = new Promise<[number | null, string | null]>((resolve, reject) => {
      child.once('exit', (code, signal) => resolve([code, signal])).on('error', reject);
    });
    const { pid, stdin, stdout, stderr } = child;
    if (pid === undefined || !stdin || !stdout || !stderr) {
      // It rejects with the reason.
      await exited;
      return;
    }

    const tree = new ProcessTree(pid);
    this.#child = child;
    this.#tree = tree;
    this.#recorder.event({ event: 'spawn', pid });
    // A server that has stopped reading is explained by its exit or its silence.
    stdin.on('error', () => {});
    const drained = Promise.all([this.#tee('stdout', stdout), this.#tee('stderr', stderr)]);

    const [code, signal] = await exited.finally(async () => {
      this.#child = this.#tree = undefined;
      tree.noteRootExited();
      await drain(drained, [stdout, stderr]);
      tree.dispose();
    });
    this.#recorder.event({ event: 'exit', code, signal });
  }

  #tee(stream: Stream, source: Readable): Promise<void> {
    source.on('data', (bytes: Buffer) => {
      this.#recorder.chunk(stream, bytes);
      if (bytes.length < FLOOD_BYTES) return;
      // Node would read dozens more chunks before it let a timer or a socket have its turn.
      source.pause();
      setImmediate(() => source.resume());
    });
    source.on('end', () => this.#recorder.event({ event: 'end', of: stream })).on('error', () => {});
    return new Promise((resolve) => source.once('close', resolve));
  }
}

/** A process that the server left behind can hold its pipes open for ever. */
async function drain(drained: Promise<unknown>, sources: Readable[]): Promise<void> {
  let steps = 0;
  const timer = setInterval(() => {
    if (++steps >= DRAIN.steps) for (const source of sources) source.destroy();
  }, DRAIN.stepMs);
  await drained;
  clearInterval(timer);
}
