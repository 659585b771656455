import type { Facts } from '../report/rule.ts';
import { quote } from '../report/wording.ts';
import { joinCommand } from '../text/command-line.ts';
import { guessLanguage } from './guess-language.ts';
import { isThirdParty } from './launch-words.ts';

const FITS_IN_A_STRING = /^[^"\\`$\p{C}]{1,40}$/u;

/** How to send `text` to stderr in the server's language. */
export function logToStderr(facts: Facts, text = ''): string {
  const language = guessLanguage(facts);
  if (!language) return 'Write logs to stderr, and keep stdout for messages alone.';
  const literal = `"${FITS_IN_A_STRING.test(text) ? text : '…'}"`;
  const code = quote(language.logs.replace('%', () => literal));
  return `Log to stderr instead: ${code}. In ${language.name}, \`${language.prints}\` writes to stdout.`;
}

/** Ends a sentence about writing messages with the code that does it. */
export function withSendingCode(facts: Facts, sentence: string): string {
  const language = guessLanguage(facts);
  return language ? `${sentence}: \`${language.sends}\`.` : `${sentence}.`;
}

/** The shield, for pollution that comes from code the user does not own. */
export function stopGap({ header, lifetime }: Facts, findingId: string): string | undefined {
  const isDependency = lifetime
    .events('source')
    .some(({ finding, source }) => finding === findingId && source?.package);
  if (!isDependency && !isThirdParty(header)) return undefined;
  const server = header.host?.server;
  const step =
    server === undefined
      ? 'put `stdioscope tap --shield --` before the command'
      : `run ${quote(joinCommand(['stdioscope', 'wrap', '--shield', server]))}`;
  return `If you cannot change that code, ${step} as a stop-gap.`;
}
