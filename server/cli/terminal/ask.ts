import { createInterface } from 'node:readline/promises';
import { canAsk } from './ask-for-value.ts';
import { colorsFor, prose } from './colors.ts';

/** Whether the user says yes. With nobody at a terminal, or on Ctrl-C or Ctrl-D, the answer is no. */
export async function ask(question: string): Promise<boolean> {
  if (!canAsk()) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<string>((resolve) => terminal.once('close', () => resolve('')));
  const answer = terminal.question(`${prose(question, colorsFor(process.stderr))} [y/N] `).catch(() => '');
  const isYes = /^y(?:es)?$/i.test((await Promise.race([answer, closed])).trim().normalize('NFKC'));
  terminal.close();
  return isYes;
}
