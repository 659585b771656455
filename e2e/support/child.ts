import type { ChildProcessWithoutNullStreams, SpawnOptionsWithoutStdio } from 'node:child_process';
import { once } from 'node:events';
import spawn from 'cross-spawn';

const STOP_GRACE_MS = 8000;

export interface Outcome {
  status: number | null;
  signal: NodeJS.Signals | null;
  stdout: string;
  stderr: string;
}

/** A process under test, with everything that it has written so far. */
export class Child {
  readonly process: ChildProcessWithoutNullStreams;
  /** Settles once the process has exited and its output has ended. */
  readonly finished: Promise<Outcome>;
  readonly #output = { stdout: [] as Buffer[], stderr: [] as Buffer[] };

  constructor([command = '', ...args]: string[], options: SpawnOptionsWithoutStdio) {
    this.process = spawn(command, args, options) as ChildProcessWithoutNullStreams;
    this.process.stdout.on('data', (chunk: Buffer) => this.#output.stdout.push(chunk));
    this.process.stderr.on('data', (chunk: Buffer) => this.#output.stderr.push(chunk));
    // A process is free to exit without reading its input.
    this.process.stdin.on('error', () => {});
    this.finished = once(this.process, 'close').then(() => ({
      status: this.process.exitCode,
      signal: this.process.signalCode,
      stdout: this.stdout,
      stderr: this.stderr,
    }));
  }

  get stdout(): string {
    return this.bytes('stdout').toString();
  }

  get stderr(): string {
    return this.bytes('stderr').toString();
  }

  bytes(stream: 'stdout' | 'stderr'): Buffer {
    return Buffer.concat(this.#output[stream]);
  }

  /** The first match in a stream, as soon as it is written. Fails, with the output, if the process ends first. */
  async waitFor(pattern: RegExp, stream: 'stdout' | 'stderr' = 'stdout'): Promise<RegExpExecArray> {
    for (let ended = false; ;) {
      const match = pattern.exec(this[stream]);
      if (match) return match;
      if (ended) throw new Error(`The process ended without writing ${pattern}:\n${this.stdout}${this.stderr}`);
      ended = await Promise.race([
        once(this.process[stream], 'data').then(() => false),
        this.finished.then(() => true),
      ]);
    }
  }

  /** Asks the process to end, and kills it if it does not. */
  async stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<void> {
    if (!this.process.kill(signal)) return;
    const deadline = setTimeout(() => this.process.kill('SIGKILL'), STOP_GRACE_MS);
    await once(this.process, 'exit');
    clearTimeout(deadline);
  }
}
