import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';
import { UserError } from '../../core/user-error.ts';

/** Whether a person is there to answer. */
export const canAsk = (): boolean => process.stdin.isTTY && process.stderr.isTTY;

/** Asks on stderr, so that stdout holds only the report. A secret is not echoed. */
export async function askForValue(question: string, { isSecret = false } = {}): Promise<string> {
  const output = isSecret ? new Writable({ write: (_chunk, _encoding, done) => done() }) : process.stderr;
  const terminal = createInterface({ input: process.stdin, output, terminal: true });
  const left = new AbortController();
  terminal.once('close', () => left.abort());
  if (isSecret) process.stderr.write(question);
  try {
    return await terminal.question(question, left);
  } catch {
    throw new UserError('Nothing was started.');
  } finally {
    if (isSecret || left.signal.aborted) process.stderr.write('\n');
    terminal.close();
  }
}
