import type { FingerprintSet } from './evidence.ts';
import { ANCHOR_LENGTH, baseOf, digestOf, hashOf, shorten } from './fingerprint.ts';
import type { Find, RemovalKind } from './options.ts';
import { PREFIX_LENGTH } from './secret-names.ts';
import { matchAt } from './span.ts';

/** A shorter value counts only as a word of its own, so that the password `test` spares `latest`. */
const SHORTEST_INSIDE_WORD = 8;
const WORD_PAIR = /^(?:[A-Za-z]{2}|\d\d)$/;
const REST_OF_KEY = /[\w+/-]{1,4096}/y;
const ANCHORS = 2 ** 16;
/** A value that is known in full is told from others by more bits than a fingerprint holds. */
const FINE_BITS = 5;
const UNSALTED = '5bd1e995';
/** Past this many, a new value is still removed where its name or shape gives it away. */
const MOST_VALUES = 300_000;

function power(base: number, exponent: number): number {
  if (exponent === 0) return 1;
  const root = power(Math.imul(base, base), exponent >>> 1);
  return exponent & 1 ? Math.imul(root, base) : root;
}

const fineBitOf = (hash: number) => 1 << (Math.imul(hash, 0x85eb_ca6b) >>> (32 - FINE_BITS));
const cutsWord = (text: string, index: number) => index > 0 && WORD_PAIR.test(text.slice(index - 1, index + 1));

/** Finds any number of values, some known only by their fingerprints, in one pass over a text (Rabin and Karp). */
export class KnownValues {
  readonly #salt: string;
  readonly #base: number;
  /** A bit for each fine hash of a value's last characters. */
  readonly #endings = new Int32Array(ANCHORS);
  /** For the hash of a value's last characters, each length that it may have, with the weight of that length. */
  readonly #lengthsByAnchor = new Map<number, { length: number; weight: number }[]>();
  readonly #hashes = new Set<number>();
  readonly #values = new Map<string, RemovalKind>();
  readonly #checks = new Set<number>();
  readonly #digests = new Set<string>();
  /** The hashes of the text's prefixes, as far back as the longest value reaches. */
  #prefixes = new Int32Array(16);

  constructor(fingerprints: FingerprintSet | undefined) {
    this.#salt = fingerprints?.salt ?? UNSALTED;
    this.#base = baseOf(this.#salt);
    for (const { length, anchor, check, digest } of fingerprints?.values ?? []) {
      this.#expect(anchor, ~0, length);
      this.#checks.add(length * ANCHORS + check);
      this.#digests.add(digest);
    }
  }

  has(value: string): boolean {
    return this.#values.has(value);
  }

  add(value: string, kind: RemovalKind): void {
    if (value.length < ANCHOR_LENGTH || this.#values.size >= MOST_VALUES || this.has(value)) return;
    const hash = hashOf(value, this.#base);
    // A slice would keep the whole block that it was cut from in memory.
    this.#values.set(` ${value}`.slice(1), this.#isFingerprinted(value, hash) ? 'environment' : kind);
    this.#hashes.add(hash);
    const ending = hashOf(value.slice(-ANCHOR_LENGTH), this.#base);
    this.#expect(shorten(ending), fineBitOf(ending), value.length);
  }

  find(text: string): Find[] {
    const finds: Find[] = [];
    if (this.#lengthsByAnchor.size === 0) return finds;
    const [base, prefixes, endings] = [this.#base, this.#prefixes, this.#endings];
    const mask = prefixes.length - 1;
    const anchorWeight = power(base, ANCHOR_LENGTH);
    let hash = 0;
    prefixes[0] = 0;
    for (let end = 1; end <= text.length; end++) {
      hash = (Math.imul(hash, base) + text.charCodeAt(end - 1)) | 0;
      prefixes[end & mask] = hash;
      const ending = (hash - Math.imul(prefixes[(end - ANCHOR_LENGTH) & mask] ?? 0, anchorWeight)) | 0;
      const anchor = shorten(ending);
      if ((endings[anchor] ?? 0) & fineBitOf(ending)) this.#verify(text, end, anchor, finds);
    }
    const wholeStarts = new Set(
      finds.filter(({ start, end }) => end - start > PREFIX_LENGTH).map(({ start }) => start),
    );
    for (const find of finds) {
      const isCutKey = find.end - find.start === PREFIX_LENGTH && find.kind !== 'user' && !wholeStarts.has(find.start);
      if (isCutKey) find.end += matchAt(REST_OF_KEY, text, find.end).length;
    }
    return finds;
  }

  #expect(anchor: number, fineBits: number, length: number): void {
    this.#endings[anchor] = (this.#endings[anchor] ?? 0) | fineBits;
    const lengths = this.#lengthsByAnchor.get(anchor) ?? [];
    if (lengths.every((known) => known.length !== length)) lengths.push({ length, weight: power(this.#base, length) });
    this.#lengthsByAnchor.set(anchor, lengths);
    while (this.#prefixes.length <= length) this.#prefixes = new Int32Array(this.#prefixes.length * 2);
  }

  #isFingerprinted(value: string, hash: number): boolean {
    return this.#checks.has(value.length * ANCHORS + shorten(hash)) && this.#digests.has(digestOf(value, this.#salt));
  }

  #verify(text: string, end: number, anchor: number, finds: Find[]): void {
    const prefixes = this.#prefixes;
    const mask = prefixes.length - 1;
    for (const { length, weight } of this.#lengthsByAnchor.get(anchor) ?? []) {
      const start = end - length;
      const hash = ((prefixes[end & mask] ?? 0) - Math.imul(prefixes[start & mask] ?? 0, weight)) | 0;
      if (start < 0 || !(this.#hashes.has(hash) || this.#checks.has(length * ANCHORS + shorten(hash)))) continue;
      if (length < SHORTEST_INSIDE_WORD && (cutsWord(text, start) || cutsWord(text, end))) continue;
      const value = text.slice(start, end);
      const kind = this.#values.get(value) ?? (this.#isFingerprinted(value, hash) ? 'environment' : undefined);
      if (!kind) continue;
      // From now on it is known without a digest.
      if (kind === 'environment') this.add(value, kind);
      finds.push({ start, end, kind });
    }
  }
}
