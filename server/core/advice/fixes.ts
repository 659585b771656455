import type { Facts } from '../report/rule.ts';
import { quote, withoutEscapes } from '../report/wording.ts';
import { joinCommand } from '../text/command-line.ts';
import { guessLanguage } from './guess-language.ts';
import { isThirdParty } from './launch-words.ts';

const FITS_IN_A_STRING = /^[^"\\`$@{}\p{C}]{1,40}$/u;
const NO_VALUE = /^(?:null|undefined|None|nil|\{\})$/;

/** Whether text is nothing but instructions to a terminal. */
export const isTerminalControl = (text: string): boolean =>
  // oxlint-disable-next-line no-control-regex -- the bell and the escape character
  /[\u0007\u001b]/.test(text) && /^[\s\p{Cc}]*$/u.test(withoutEscapes(text));

/** The dependency that a traced rerun found to have written a finding's bytes. */
function dependencyBehind({ lifetime }: Facts, findingId: string): string | undefined {
  return lifetime.events('source').findLast(({ finding }) => finding === findingId)?.source?.package;
}

/** How to send a finding's `text` to stderr in the server's language. */
export function logToStderr(facts: Facts, findingId: string, text = ''): string {
  const language = guessLanguage(facts);
  const dependency = dependencyBehind(facts, findingId);
  if (dependency !== undefined) {
    const redirect = language?.redirects ? `, or load and call it ${language.redirects}` : '';
    return `Look for a quiet option in ${quote(dependency)}${redirect}.`;
  }
  if (isTerminalControl(text))
    return 'A spinner, a colour library, a window title or a shell profile is treating stdout as a terminal. Send its output to stderr, or write it only when stdout is a terminal.';
  if (NO_VALUE.test(text))
    return 'An empty value is being written out, often what a handler returned for a notification. Write nothing in that case.';
  if (!language) return 'Write logs to stderr, and keep stdout for messages alone.';
  const literal = `"${FITS_IN_A_STRING.test(text) ? text : '…'}"`;
  return `Log to stderr instead: ${quote(language.logs.replace('%', () => literal))}.`;
}

/** Ends a sentence about writing messages with the code that does it. */
export function withSendingCode(facts: Facts, sentence: string): string {
  const language = guessLanguage(facts);
  return language ? `${sentence}: \`${language.sends}\`.` : `${sentence}.`;
}

/** The shield, for pollution that comes from code the user does not own. */
export function stopGap(facts: Facts, findingId: string): string | undefined {
  const { header } = facts;
  if (dependencyBehind(facts, findingId) === undefined && !isThirdParty(header)) return undefined;
  const server = header.host?.server;
  const step =
    server === undefined
      ? 'put `stdioscope tap --shield --` before the command'
      : `run ${quote(joinCommand(['stdioscope', 'wrap', '--shield', server]))}`;
  return `If you cannot change that code, ${step} as a stop-gap.`;
}
