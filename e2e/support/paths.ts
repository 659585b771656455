import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const REPOSITORY = fileURLToPath(new URL('../..', import.meta.url));

/** The built command. */
export const STDIOSCOPE = join(REPOSITORY, 'dist', 'stdioscope.js');

/** The absolute path of a bundled demo server. */
export function demoFile(id: string): string {
  return join(REPOSITORY, 'dist', `demo-${id}.js`);
}

/** The command line that runs a script in `e2e/servers` with this Node. */
export function nodeServer(name: string, ...args: string[]): string[] {
  return [process.execPath, join(REPOSITORY, 'e2e', 'servers', name), ...args];
}
