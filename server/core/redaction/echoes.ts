import { decodingsOf } from './decodings.ts';
import type { Find } from './options.ts';
import { isOrdinary } from './secret-names.ts';
import { matchesOf, spanOf } from './span.ts';
import { eachWord, FIRST_MULTIPLIER, mix, SECOND_MULTIPLIER } from './words.ts';

/** A run of words this heavy (16 letters, 8 digits or 8 ideographs) is no coincidence. */
const PHRASE_WEIGHT = 16;
const LIGHTEST_VALUE = 3;
const RECENT = 32;
const FILTER_WORDS = 2 ** 23;
const JSON_KEY_OR_QUOTE = /"[\w$-]{1,40}"\s*:|["\n]/;
/** Text in a code page, whose trailing bytes may pass for ASCII or UTF-8. */
const CODE_PAGE_TEXT = /[\udc80-\udcff](?:[@-~]?[\u0080-\u07ff\udc80-\udcff]){0,4096}[@-Z^-z]?/gu;

/**
 * Recognises user content where a log repeats it, in whole or in part. It remembers each short value, and each phrase
 * of a long one, in a Bloom filter: memory is fixed, nothing is missed, and a rare mistake removes a word too many.
 */
export class Echoes {
  #filter: Int32Array | undefined;
  #hasNonAscii = false;
  readonly #hashes = new Int32Array(RECENT);
  readonly #weights = new Int32Array(RECENT);
  readonly #starts = new Int32Array(RECENT);

  learn(content: string): void {
    this.#hasNonAscii ||= /[\u0080-\uffff]/.test(content);
    for (const { text } of decodingsOf(content)) {
      for (const value of text.split(/^\s*[{[]/.test(text) ? JSON_KEY_OR_QUOTE : '\n')) this.#learnValue(value);
    }
  }

  find(log: string): Find[] {
    const finds: Find[] = [];
    const filter = this.#filter;
    if (!filter) return finds;
    for (const { text, toSource } of decodingsOf(log)) {
      let count = 0;
      eachWord(text, (start, end, hash, weight) => {
        this.#remember(count, start, hash, weight);
        const first = this.#longestKnown(filter, count++);
        if (first >= 0) finds.push({ ...toSource({ start: first, end }), kind: 'content' });
      });
    }
    // Nothing says which code page it is, so such text cannot be compared and may be any of the content.
    if (!this.#hasNonAscii) return finds;
    return finds.concat(matchesOf(CODE_PAGE_TEXT, log).map((match) => ({ ...spanOf(match), kind: 'content' })));
  }

  #remember(word: number, start: number, hash: number, weight: number): void {
    this.#starts[word % RECENT] = start;
    this.#hashes[word % RECENT] = hash;
    this.#weights[word % RECENT] = weight;
  }

  #learnValue(value: string): void {
    let count = 0;
    let total = 0;
    eachWord(value, (start, _, hash, weight) => {
      this.#remember(count, start, hash, weight);
      const wasPhrase = total >= PHRASE_WEIGHT;
      total += weight;
      // The first phrase reaches back to the first word, however light that is.
      if (total >= PHRASE_WEIGHT && !wasPhrase) this.#add(count, Infinity);
      if (total >= PHRASE_WEIGHT) this.#add(count, PHRASE_WEIGHT);
      count++;
    });
    if (total >= LIGHTEST_VALUE && total < PHRASE_WEIGHT && !isOrdinary(value.trim())) this.#add(count - 1, Infinity);
  }

  /** Adds the words that end with `last`, back to the given weight. */
  #add(last: number, weight: number): void {
    const filter = (this.#filter ??= new Int32Array(FILTER_WORDS));
    let [slot, bits] = [1, 2];
    for (let word = last, taken = 0; word >= 0 && taken < weight; word--) {
      slot = mix(slot, this.#hashes[word % RECENT] ?? 0, FIRST_MULTIPLIER);
      bits = mix(bits, this.#hashes[word % RECENT] ?? 0, SECOND_MULTIPLIER);
      taken += this.#weights[word % RECENT] ?? 0;
    }
    filter[slot & (FILTER_WORDS - 1)] = (filter[slot & (FILTER_WORDS - 1)] ?? 0) | maskOf(bits);
  }

  /** Where the longest known run of words that ends with `last` starts, or -1. */
  #longestKnown(filter: Int32Array, last: number): number {
    let [slot, bits, start] = [1, 2, -1];
    for (let word = last, between = 0; word >= 0 && between < PHRASE_WEIGHT; word--) {
      slot = mix(slot, this.#hashes[word % RECENT] ?? 0, FIRST_MULTIPLIER);
      bits = mix(bits, this.#hashes[word % RECENT] ?? 0, SECOND_MULTIPLIER);
      const mask = maskOf(bits);
      if (((filter[slot & (FILTER_WORDS - 1)] ?? 0) & mask) === mask) start = this.#starts[word % RECENT] ?? 0;
      if (word < last) between += this.#weights[word % RECENT] ?? 0;
    }
    return start;
  }
}

/** One bit in each quarter of a filter word. */
function maskOf(bits: number): number {
  return (
    (1 << (bits & 7)) |
    (0x100 << ((bits >>> 3) & 7)) |
    (0x1_0000 << ((bits >>> 6) & 7)) |
    (0x100_0000 << ((bits >>> 9) & 7))
  );
}
