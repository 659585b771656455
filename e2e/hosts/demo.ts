import { demoFile } from '../support/paths.ts';

/** The config entry of a bundled demo server. */
export function demoEntry(id: string) {
  return { command: process.execPath, args: [demoFile(id)] };
}
