import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';
import { UserError } from '../../core/user-error.ts';
import { colorsFor, prose } from './colors.ts';

/** Whether a person is there to answer. */
export const canAsk = (): boolean => process.stdin.isTTY && process.stderr.isTTY;

/** Asks on stderr. Undefined on Ctrl-C or Ctrl-D. */
async function ask(question: string, isSecret: boolean): Promise<string | undefined> {
  const prompt = prose(question, colorsFor(process.stderr));
  const output = isSecret ? new Writable({ write: (_chunk, _encoding, done) => done() }) : process.stderr;
  const terminal = createInterface({ input: process.stdin, output, terminal: true });
  const left = new AbortController();
  terminal.once('close', () => left.abort());
  if (isSecret) process.stderr.write(prompt);
  const answer = await terminal.question(prompt, left).catch(() => undefined);
  if (isSecret || answer === undefined) process.stderr.write('\n');
  terminal.close();
  return answer;
}

/** With nobody at a terminal, the answer is no. */
export async function askYesOrNo(question: string): Promise<boolean> {
  const answer = canAsk() ? await ask(`${question} [y/N] `, false) : undefined;
  return /^y(?:es)?$/i.test(answer?.trim().normalize('NFKC') ?? '');
}

/** A secret is not echoed. */
export async function askForValue(name: string, { isSecret = false } = {}): Promise<string> {
  const answer = await ask(`${name}${isSecret ? ' (not shown)' : ''}: `, isSecret);
  if (answer === undefined) throw new UserError('Nothing was started.');
  return answer;
}
