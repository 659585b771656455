import { type Decoding, decodingsOf, only } from './decodings.ts';
import { HashFilter } from './hash-filter.ts';
import type { Find } from './options.ts';
import { isOrdinary } from './secret-names.ts';
import { matchesOf, mergeSpans, type Span, spanOf } from './span.ts';
import { eachWord, FIRST_MULTIPLIER, mix, SECOND_MULTIPLIER } from './words.ts';

/** A run of words this heavy (16 letters, 8 digits or 8 ideographs) is no coincidence. */
const PHRASE_WEIGHT = 16;
const LIGHTEST_VALUE = 3;
/** A power of two, above the most words that a phrase can have. */
const RECENT = 32;
/** Until then a phrase is remembered from every word on. Later ones only adjoin, which still covers a whole echo. */
const OVERLAPPING_PHRASES = 1_000_000;
const JSON_KEY_OR_QUOTE = /"[\w$-]{1,40}"\s*:|["\n]/;
/** Text in a code page, whose trailing bytes may pass for ASCII or UTF-8. */
const CODE_PAGE_TEXT = /[\udc80-\udcff](?:[@-~]?[\u0080-\u07ff\udc80-\udcff]){0,4096}[@-Z^-z]?/gu;
/** Every log has these words, and one that a tool also returns gives nothing away. */
const LOG_WORD =
  /^(?:done|started|starting|running|ready|server|client|request|response|result|message|tool|call|called|file|directory|name|line|index|main|node|python|module|node_modules|src|dist|lib|app|import|from|return|function|else|the|and|for|with|end)$/i;

const SMALL_NUMBER = /^\W*\d{1,4}\W*$/;

const isCommon = (value: string) => isOrdinary(value) || LOG_WORD.test(value) || SMALL_NUMBER.test(value);

/** Recognises user content where a log repeats it, in whole or in part: each short value, and each phrase of a long one. */
export class Echoes {
  readonly #filter = new HashFilter();
  #hasNonAscii = false;
  readonly #hashes = new Int32Array(RECENT);
  readonly #weights = new Int32Array(RECENT);
  readonly #starts = new Int32Array(RECENT);

  /** `readings` are one value in each of its decodings. */
  learn(readings: readonly Decoding[]): void {
    for (const { text } of readings) {
      this.#hasNonAscii ||= /[\u0080-\uffff]/.test(text);
      for (const value of text.split(/^\s*[{[]/.test(text) ? JSON_KEY_OR_QUOTE : '\n')) this.#learnValue(value);
    }
  }

  /** In order. Only the given parts of the text are logs, and an echo may run on from one to the next. */
  find(text: string, logs: readonly Span[]): Find[] {
    if (this.#filter.size === 0) return [];
    const log = only(text, logs);
    // Nothing says which code page it is, so such text cannot be compared and may be any of the content.
    const spans = this.#hasNonAscii ? matchesOf(CODE_PAGE_TEXT, log.text).map(spanOf) : [];
    for (const { text: reading, toSource } of decodingsOf(log.text)) {
      let count = 0;
      eachWord(reading, (start, end, hash, weight) => {
        this.#remember(count, start, hash, weight);
        const first = this.#longestKnown(count++);
        if (first >= 0) spans.push(toSource({ start: first, end }));
      });
    }
    return mergeSpans(spans).map((span) => ({ ...log.toSource(span), kind: 'content' }));
  }

  #remember(word: number, start: number, hash: number, weight: number): void {
    this.#starts[word % RECENT] = start;
    this.#hashes[word % RECENT] = hash;
    this.#weights[word % RECENT] = weight;
  }

  #learnValue(value: string): void {
    if (value.length < 2) return;
    const stride = this.#filter.size < OVERLAPPING_PHRASES ? 0 : PHRASE_WEIGHT - 4;
    let [count, total, added] = [0, 0, 0];
    eachWord(value, (start, _, hash, weight) => {
      this.#remember(count++, start, hash, weight);
      total += weight;
      if (total < PHRASE_WEIGHT || (added > 0 && total - added < stride)) return;
      // A phrase reaches back to the one before it, or to the first word, however light the words between are.
      this.#add(count - 1, total - added);
      if (total - added > PHRASE_WEIGHT) this.#add(count - 1, PHRASE_WEIGHT);
      added = total;
    });
    if (total === added || (added === 0 && (total < LIGHTEST_VALUE || isCommon(value.trim())))) return;
    this.#add(count - 1, PHRASE_WEIGHT);
  }

  /** Adds the words that end with `last`, back to the given weight or to that of a phrase. */
  #add(last: number, weight: number): void {
    let [first, second] = [1, 2];
    for (let word = last, taken = 0; word >= 0 && taken < Math.max(weight, PHRASE_WEIGHT); word--) {
      first = mix(first, this.#hashes[word % RECENT] ?? 0, FIRST_MULTIPLIER);
      second = mix(second, this.#hashes[word % RECENT] ?? 0, SECOND_MULTIPLIER);
      taken += this.#weights[word % RECENT] ?? 0;
    }
    this.#filter.add(first, second);
  }

  /** Where the longest known run of words that ends with `last` starts, or -1. */
  #longestKnown(last: number): number {
    let [first, second, start] = [1, 2, -1];
    for (let word = last, between = 0; word >= 0 && between < PHRASE_WEIGHT; word--) {
      first = mix(first, this.#hashes[word % RECENT] ?? 0, FIRST_MULTIPLIER);
      second = mix(second, this.#hashes[word % RECENT] ?? 0, SECOND_MULTIPLIER);
      if (this.#filter.has(first, second)) start = this.#starts[word % RECENT] ?? 0;
      if (word < last) between += this.#weights[word % RECENT] ?? 0;
    }
    return start;
  }
}
