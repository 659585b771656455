import { plainest, unescaped } from './decodings.ts';
import type { RemovalKind } from './options.ts';

/**
 * A log seldom repeats a value byte for byte: it quotes, escapes, wraps or shortens it. Its words stay the same, so
 * values are compared by their words, whatever their case and whatever stands between them.
 */

/** Calls back with each word, its hash, and a weight that grows with how much it gives away. */
export type WordListener = (start: number, end: number, hash: number, weight: number) => void;

const SEPARATOR = 0;
const LETTER = 1;
const DIGIT = 2;
/** A character of a script without spaces, which is a word by itself. */
const IDEOGRAPH = 3;

const CLASSES = new Uint8Array(2 ** 16)
  .fill(DIGIT, 0x30, 0x3a)
  .fill(LETTER, 0x41, 0x5b)
  .fill(LETTER, 0x61, 0x7b)
  .fill(LETTER, 0xc0, 0x2000)
  .fill(IDEOGRAPH, 0x0e00, 0x0f00)
  .fill(IDEOGRAPH, 0x3040, 0xd800)
  .fill(IDEOGRAPH, 0xf900, 0xfb00)
  .fill(IDEOGRAPH, 0xff10, 0xffa0);

export function eachWord(text: string, listener: WordListener): void {
  for (let at = 0; at < text.length;) {
    const start = at;
    let unit = text.charCodeAt(at++);
    let type = CLASSES[unit] ?? SEPARATOR;
    if (type === SEPARATOR) continue;
    let hash = Math.imul(type === IDEOGRAPH ? unit : unit | 0x20, 0x0100_0193);
    let weight = Math.min(type, DIGIT);
    while (type !== IDEOGRAPH && at < text.length) {
      unit = text.charCodeAt(at);
      type = CLASSES[unit] ?? SEPARATOR;
      if (type === SEPARATOR || type === IDEOGRAPH) break;
      hash = Math.imul(hash ^ (hash >>> 15) ^ (unit | 0x20), 0x0100_0193);
      weight += type;
      at++;
    }
    listener(start, at, hash, weight);
  }
}

/** One step of a hash over words. Two multipliers give two independent hashes. */
export function mix(hash: number, word: number, multiplier: number): number {
  const product = Math.imul(hash ^ word, multiplier);
  return product ^ (product >>> 16);
}

export const FIRST_MULTIPLIER = 0x85eb_ca6b;
export const SECOND_MULTIPLIER = 0xc2b2_ae35;

const LONGEST_DECODED = 1024;
const isSeparator = (text: string, index: number) => CLASSES[text.charCodeAt(index)] === SEPARATOR;

/**
 * A 52-bit number that is the same for equal values, however they are escaped. An echo of content is known only from
 * its first word to its last, so the punctuation around content does not count.
 */
export function valueIdOf(written: string, kind: RemovalKind): number {
  const value = written.length > LONGEST_DECODED ? unescaped(written) : plainest(written);
  let [start, end] = [0, value.length];
  if (kind === 'content') {
    while (start < end && isSeparator(value, start)) start++;
    while (start < end && isSeparator(value, end - 1)) end--;
    if (start === end) start = 0;
  }
  let [high, low] = [1, 2];
  for (let at = start; at < end; at++) {
    high = mix(high, value.charCodeAt(at), FIRST_MULTIPLIER);
    low = mix(low, value.charCodeAt(at), SECOND_MULTIPLIER);
  }
  return (high >>> 12) * 2 ** 32 + (low >>> 0);
}
