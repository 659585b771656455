import { hexToBytes } from '@noble/hashes/utils';
import { decode as fromBase64 } from 'js-base64';
import { toWireText } from '../text/wire-text.ts';
import { matchesOf, type Span, spanOf } from './span.ts';

const BASE64_WORD = /(?<![\w+/-])[\w+/-]{11}[\w+/-]*={0,2}/g;
/** Encoded text mixes cases within every few characters, which names and paths do not. */
const LOOKS_ENCODED = /[A-Z][A-Z\d][a-z]|[a-z]\d[A-Z]|[a-z][A-Z][a-z\d]?[A-Z\d]|=$/;
const SAMPLED_CHARACTERS = 32;
/** Bytes that are no control characters, also with the spaces of Node's `<Buffer 7b 22>`. */
const HEX_TEXT = /\b[2-9a-f][\da-f](?: ?[2-9a-f][\da-f]){7,4096}/gi;

function decodeEitherAlphabet(word: string): string {
  const digits = word.replaceAll('=', '').replaceAll('-', '+').replaceAll('_', '/');
  return fromBase64(digits.length % 4 === 1 ? digits.slice(0, -1) : digits);
}

function isText(word: string): boolean {
  if (!LOOKS_ENCODED.test(word.slice(0, 256))) return false;
  // The sample may end within a character.
  return !decodeEitherAlphabet(word.slice(0, SAMPLED_CHARACTERS)).slice(0, -1).includes('\ufffd');
}

const fromHex = (hex: string) => toWireText(hexToBytes(hex.replaceAll(' ', '')));

/** The words that are text in base64 or in hex, each with that text. */
export function findEncodedText(text: string): (Span & { decoded: string })[] {
  const inBase64 = matchesOf(BASE64_WORD, text).filter(([word]) => isText(word));
  return [
    ...inBase64.map((match) => ({ ...spanOf(match), decoded: decodeEitherAlphabet(match[0]) })),
    ...matchesOf(HEX_TEXT, text).map((match) => ({ ...spanOf(match), decoded: fromHex(match[0]) })),
  ];
}
