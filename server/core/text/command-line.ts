import { quote, split } from 'shlex';
import { UserError } from '../user-error.ts';

const NEEDS_NO_QUOTES = /^[\p{L}\p{N}_@%+=:,./-]+$/u;

/** A command for people to read and to paste into a shell. `splitCommand` gives the words back. */
export function joinCommand(words: readonly string[]): string {
  return words.map((word) => (NEEDS_NO_QUOTES.test(word) ? word : quote(word))).join(' ');
}

/** Splits as a shell would, but expands nothing. On Windows a backslash is part of a path, not an escape. */
export function splitCommand(line: string, platform: string): string[] {
  const backslash = platform === 'win32' ? '\0' : '\\';
  try {
    return split(line.replaceAll('\\', backslash)).map((word) => word.replaceAll(backslash, '\\'));
  } catch {
    throw new UserError('The command has a quote that is never closed, or ends in a backslash.');
  }
}
