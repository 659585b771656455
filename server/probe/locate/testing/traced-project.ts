import { execFile } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, onTestFinished } from 'vitest';
import type { SourceFrame } from '../../../core/capture/source-event.ts';
import { shellLaunch } from '../../../process/launch-spec.ts';
import { temporaryFolder } from '../../../store/testing/temporary-folder.ts';
import { attribute } from '../attribute.ts';
import { matchWrite } from '../match-write.ts';
import { Trace } from '../trace.ts';

export const NODE_MODULES = fileURLToPath(new URL('../../../../node_modules', import.meta.url));
export const MESSAGE = '{"jsonrpc":"2.0","id":1,"result":{"text":"started"}}';

/** A temporary folder of source files, whose path has a space and Japanese in it. */
export class Project {
  readonly folder = temporaryFolder('my 天気 ');

  constructor(files: Record<string, string | string[]>) {
    for (const [name, lines] of Object.entries(files)) this.write(name, lines);
  }

  path(name: string): string {
    return join(this.folder, name);
  }

  write(name: string, lines: string | string[]): void {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), `${[lines].flat().join('\n')}\n`);
  }

  withPackages(): this {
    symlinkSync(NODE_MODULES, this.path('node_modules'), 'junction');
    return this;
  }

  async run([command = '', ...args]: string[], env: NodeJS.ProcessEnv = process.env): Promise<Buffer> {
    const { stdout } = await promisify(execFile)(command, args, { cwd: this.folder, env, encoding: 'buffer' });
    return stdout;
  }

  /** Runs a command traced, and attributes the first match of `pattern` in its stdout. */
  async locate(command: string[], pattern: RegExp = /^started/m, env: Record<string, string> = {}) {
    const spec = shellLaunch(command, { cwd: this.folder, env });
    const trace = new Trace();
    onTestFinished(trace.remove);
    const stdout = await this.run(command, trace.instrument(spec).env);
    expect(stdout.toString('latin1')).toMatch(pattern);

    const { index = 0, 0: text = '' } = pattern.exec(stdout.toString('latin1')) ?? {};
    const threads = trace.read();
    const { source, note } = attribute(
      matchWrite(threads, stdout, { offset: index, length: text.length }),
      threads,
      spec,
    );
    const label = (frame?: SourceFrame) =>
      frame && `${relative(this.folder, frame.file).replaceAll('\\', '/')}:${frame.line}`;
    return { at: label(source), from: label(source?.caller), source, note, stdout: stdout.toString() };
  }
}
