import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Outcome } from '../support/child.ts';
import { REPOSITORY } from '../support/paths.ts';
import type { Sandbox } from '../support/sandbox.ts';

const IS_WINDOWS = process.platform === 'win32';

/** npm, with the user's own settings and cache, and a global folder inside a sandbox. */
export class Installer {
  readonly #sandbox: Sandbox;
  readonly #prefix: string;

  constructor(sandbox: Sandbox) {
    this.#sandbox = sandbox;
    this.#prefix = sandbox.path('global 日本語');
  }

  /** The installed package. */
  get folder(): string {
    return join(this.#prefix, IS_WINDOWS ? '' : 'lib', 'node_modules', 'stdioscope');
  }

  /** The command that npm puts on the PATH. */
  get command(): string[] {
    return [join(this.#prefix, IS_WINDOWS ? 'stdioscope.cmd' : 'bin/stdioscope')];
  }

  /** Returns the tarball's path. */
  async pack(): Promise<string> {
    const { status, stdout, stderr } = await this.#npm('pack', '--json', REPOSITORY);
    if (status !== 0) throw new Error(`npm pack failed:\n${stderr}`);
    return this.#sandbox.path(JSON.parse(stdout)[0].filename);
  }

  install(...args: string[]): Promise<Outcome> {
    return this.#npm('install', '--global', '--prefix', this.#prefix, ...args);
  }

  dispose(): Promise<void> {
    return this.#sandbox.dispose();
  }

  #npm(...args: string[]): Promise<Outcome> {
    return this.#sandbox.spawn(['npm', ...args, '--loglevel=error'], { env: process.env }).finished;
  }
}

/** The packages that the build lists as part of the bundles. */
export function bundledPackages(folder: string): { name: string; licence: string }[] {
  return ['licenses-server.md', 'licenses-page.md']
    .flatMap((file) => [
      ...readFileSync(join(folder, 'dist', file), 'utf8').matchAll(/^## (\S+) - \d\S*(?: \((.*)\))?$/gm),
    ])
    .map(([, name = '', licence = '']) => ({ name, licence }));
}
