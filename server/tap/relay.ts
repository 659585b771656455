import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import { devNull } from 'node:os';
import type { Readable, Writable } from 'node:stream';
import type { Stream } from '../core/capture/format.ts';
import { flushed } from '../process/flushed.ts';
import type { Recorder } from './recorder.ts';
import type { Shield } from './shield.ts';

const DRAIN_STEP_MS = 50;
const DRAIN_STEPS = 10;

/** Node never closes a standard stream, so the host would not see the server do it. */
function closeStandard(descriptor: number): void {
  closeSync(descriptor);
  // The lowest free number is the next one handed out, and it must not go to a file that matters.
  openSync(devNull, 'r+');
}

const closed = (stream: Readable) => new Promise<void>((resolve) => stream.once('close', resolve));

/** Joins the host's three streams to the server's. Each chunk is recorded before it is forwarded. */
export class Relay {
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #recorder: Recorder;
  readonly #delivered: Promise<unknown>;

  constructor(child: ChildProcessWithoutNullStreams, recorder: Recorder, shield?: Shield) {
    this.#child = child;
    this.#recorder = recorder;

    this.#record('stdin', process.stdin).pipe(child.stdin);
    process.stdin.on('error', () => child.stdin.end());
    child.stdin.once('error', () => {
      process.stdin.destroy();
      closeStandard(0);
    });

    const stdout = this.#record('stdout', child.stdout);
    if (shield) {
      process.stdin.prependListener('data', (chunk: Buffer) => shield.overhear(chunk));
      stdout.pipe(shield, { end: false }).once('close', () => stdout.destroy());
      stdout.once('close', () => shield.end());
    }
    this.#delivered = Promise.all([
      this.#deliver(shield ?? stdout, process.stdout).then(() => closeStandard(1)),
      this.#deliver(this.#record('stderr', child.stderr), process.stderr),
    ]);
  }

  /**
   * Delivers what a server wrote before it exited. A process that it left behind can hold the pipes open for ever,
   * so the wait has a limit, which runs only while the host is keeping up.
   */
  async drain(): Promise<void> {
    let steps = 0;
    const timer = setInterval(() => {
      if (process.stdout.writableLength > 0 || process.stderr.writableLength > 0 || ++steps < DRAIN_STEPS) return;
      this.#child.stdout.destroy();
      this.#child.stderr.destroy();
    }, DRAIN_STEP_MS);
    await this.#delivered;
    clearInterval(timer);
    await flushed(process.stderr);
  }

  #record(stream: Stream, source: Readable): Readable {
    return source
      .on('data', (chunk: Buffer) => this.#recorder.chunk(stream, chunk))
      .on('end', () => this.#recorder.event({ event: 'end', of: stream }));
  }

  async #deliver(source: Readable, host: Writable): Promise<void> {
    // A host that stops reading breaks the server's pipe, as it would with nothing in between.
    source.pipe(host).on('error', () => source.destroy());
    await closed(source);
    await flushed(host);
  }
}
