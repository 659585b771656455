import { fileURLToPath } from 'node:url';
import type { Sandbox } from '../support/sandbox.ts';

const SERVER = fileURLToPath(new URL('scripted-server.js', import.meta.url));

/**
 * The command line of a healthy server that runs `body` after it has listed its tools. The body may `send` a message,
 * `log` a notification, and `await cue(name)` until the test has written a file of that name.
 */
export function scripted(sandbox: Sandbox, body = '', name = 'script.mjs'): string[] {
  sandbox.write(name, `export async function script({ send, log, cue }) {\n${body}\n}\n`);
  return [process.execPath, SERVER, name];
}
