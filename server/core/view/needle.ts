import { toBytes } from '../text/wire-text.ts';
import type { ByteDecoder } from './viewed-capture.ts';

const SHORT_ESCAPES: Record<string, string> = { '"': '"', '\\': '\\\\', '/': '/', '\t': 't' };

const hexOf = (unit: string): string => unit.charCodeAt(0).toString(16).padStart(4, '0');

/** The ways to write a character: as UTF-8, or as a JSON escape in a message, in its record, or in both. */
function spellingsOf(character: string, toByteText: ByteDecoder): string[] {
  const raw = toByteText(toBytes(character)).replaceAll(/./gs, (unit) => `\\u${hexOf(unit)}`);
  const escaped = character.replaceAll(/./gs, (unit) => {
    const digits = hexOf(unit).replaceAll(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`);
    return `\\\\{1,4}u${digits}`;
  });
  const short = SHORT_ESCAPES[character];
  return short === undefined ? [raw, escaped] : [raw, escaped, `\\\\{1,7}${short}`];
}

/** The source of a pattern that finds the text in byte text, in either case, however JSON has escaped it. */
export function needleOf(text: string, toByteText: ByteDecoder): string {
  return Array.from(text, (character) => {
    const cases = [...new Set([character, character.toLowerCase(), character.toUpperCase()])];
    return /[a-z\d]/i.test(character)
      ? `[${cases.join('')}]`
      : `(?:${cases.flatMap((one) => spellingsOf(one, toByteText)).join('|')})`;
  }).join('');
}
