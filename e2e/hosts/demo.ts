import { join } from 'node:path';
import { REPOSITORY } from '../support/paths.ts';

/** The config entry of a bundled demo server. */
export function demoEntry(id: string) {
  return { command: process.execPath, args: [join(REPOSITORY, 'dist', `demo-${id}.js`)] };
}
