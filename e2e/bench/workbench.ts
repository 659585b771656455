import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { type Browser, chromium } from '@playwright/test';
import { findBrowser } from '../support/browser.ts';
import { Sandbox } from '../support/sandbox.ts';
import type { Sample } from './row.ts';
import { Tab } from './tab.ts';
import { type Traffic, writeCapture } from './traffic.ts';

/** Output past this is only counted, so that collecting it is not what gets measured. */
const KEPT_OUTPUT_BYTES = 1e6;

export interface TimedRun extends Sample {
  stdout: string;
  stdoutBytes: number;
}

export function program(name: string): string {
  return fileURLToPath(new URL(`programs/${name}`, import.meta.url));
}

export const SERVER = [process.execPath, program('server.js')];

/** What a row measures with. Inputs last for the whole run; processes, captures and pages for one measurement. */
export class Workbench {
  readonly inputs = new Sandbox();
  sandbox = new Sandbox();
  #browser: Browser | undefined;

  /** The path of a capture of this traffic, which is written the first time that it is asked for. */
  async capture(traffic: Traffic, size: number): Promise<string> {
    const file = this.inputs.path(`${traffic.name}-${size}.jsonl`);
    if (!existsSync(file)) await writeCapture(file, traffic(size));
    return file;
  }

  /** Times a Node program from its start to its exit, which must have the given status. */
  async time(args: string[], expectedStatus = 0): Promise<TimedRun> {
    const started = performance.now();
    const child = spawn(process.execPath, ['--require', program('peak-memory.cjs'), ...args], {
      cwd: this.sandbox.cwd,
      env: this.sandbox.env,
      stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    });
    const [, stdout, stderr, memory] = child.stdio as unknown as [null, Readable, Readable, Readable];
    const kept: Buffer[] = [];
    let stdoutBytes = 0;
    stdout.on('data', (chunk: Buffer) => {
      if (stdoutBytes < KEPT_OUTPUT_BYTES) kept.push(chunk);
      stdoutBytes += chunk.length;
    });
    const [complaints, peakKb] = await Promise.all([text(stderr), text(memory), once(child, 'close')]);
    const ms = performance.now() - started;
    const output = Buffer.concat(kept).toString();
    if (child.exitCode !== expectedStatus) {
      throw new Error(`Status ${child.exitCode} from ${args.join(' ')}\n${complaints}${output.slice(0, 2000)}`);
    }
    return { ms, peakMb: Number(peakKb) / 1024, stdout: output, stdoutBytes };
  }

  /** A blank tab on a 2x screen, in a browser that is already running. */
  async newTab(): Promise<Tab> {
    this.#browser ??= await chromium.launch(await findBrowser());
    const page = await this.#browser.newPage({ viewport: { width: 1280, height: 800 }, deviceScaleFactor: 2 });
    await page.addInitScript({ path: program('watch-page.js') });
    return new Tab(page);
  }

  async reset(): Promise<void> {
    for (const context of this.#browser?.contexts() ?? []) await context.close();
    await this.sandbox.dispose();
    this.sandbox = new Sandbox();
  }

  async dispose(): Promise<void> {
    await Promise.all([this.#browser?.close(), this.sandbox.dispose(), this.inputs.dispose()]);
  }
}
