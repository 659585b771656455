import { createScanner } from 'jsonc-parser';
import { unescapeLetters } from '../../server/core/view/unescape-letters.ts';

/** Anything deeper stays on one line. The library's own formatter has no limit, and grows with the square of depth. */
const MAX_DEPTH = 40;
const OPENERS = new Set(['{', '[']);
const CLOSERS = new Set(['}', ']']);

/** Indents JSON, whole or cut short, without parsing it: numbers keep every digit, and keys their order. */
export function formatJson(json: string): string {
  const scanner = createScanner(json, true);
  let formatted = '';
  let previous = '';
  for (let depth = 0; scanner.scan() && scanner.getTokenOffset() < json.length;) {
    const token = json.slice(scanner.getTokenOffset(), scanner.getPosition());
    const isShallow = depth <= MAX_DEPTH;
    if (CLOSERS.has(token)) depth = Math.max(0, depth - 1);
    const isBreak = previous === ',' || OPENERS.has(previous) !== CLOSERS.has(token);
    if (isBreak && isShallow) formatted += `\n${'  '.repeat(depth)}`;
    formatted += token === ':' ? ': ' : token;
    if (OPENERS.has(token)) depth++;
    previous = token;
  }
  return unescapeLetters(formatted);
}
