import { ANCHOR_LENGTH, baseOf, digestOf, type Fingerprint, fingerprintOf, shorten } from './fingerprint.ts';
import type { Find, RemovalKind } from './options.ts';

/** A shorter value counts only as a word of its own, so that the password `test` spares `latest`. */
const SHORTEST_INSIDE_WORD = 8;
const WORD_PAIR = /^(?:[A-Za-z]{2}|\d\d)$/;
const HASHES = 2 ** 16;

function power(base: number, exponent: number): number {
  if (exponent === 0) return 1;
  const root = power(Math.imul(base, base), exponent >>> 1);
  return exponent & 1 ? Math.imul(root, base) : root;
}

const cutsWord = (text: string, index: number) => index > 0 && WORD_PAIR.test(text.slice(index - 1, index + 1));

/** Finds any number of values, known only by their fingerprints, in one pass over a text (Rabin and Karp). */
export class KnownValues {
  readonly #salt: string;
  readonly #base: number;
  readonly #isAnchor = new Uint8Array(HASHES);
  readonly #lengthsByAnchor = new Map<number, Set<number>>();
  readonly #checks = new Set<number>();
  readonly #kinds = new Map<string, RemovalKind>();
  /** The hashes of the text's prefixes, as far back as the longest value reaches. */
  #prefixes = new Int32Array(16);

  constructor(salt: string) {
    this.#salt = salt;
    this.#base = baseOf(salt);
  }

  add(value: string, kind: RemovalKind): void {
    if (value.length >= ANCHOR_LENGTH) this.addFingerprint(fingerprintOf(value, this.#salt), kind);
  }

  addFingerprint({ length, anchor, check, digest }: Fingerprint, kind: RemovalKind): void {
    if (this.#kinds.has(digest)) return;
    this.#kinds.set(digest, kind);
    this.#isAnchor[anchor] = 1;
    this.#lengthsByAnchor.set(anchor, (this.#lengthsByAnchor.get(anchor) ?? new Set<number>()).add(length));
    this.#checks.add(length * HASHES + check);
    while (this.#prefixes.length <= length) this.#prefixes = new Int32Array(this.#prefixes.length * 2);
  }

  find(text: string): Find[] {
    const finds: Find[] = [];
    if (this.#kinds.size === 0) return finds;
    const [base, prefixes, isAnchor] = [this.#base, this.#prefixes, this.#isAnchor];
    const mask = prefixes.length - 1;
    const anchorWeight = power(base, ANCHOR_LENGTH);
    let hash = 0;
    prefixes[0] = 0;
    for (let end = 1; end <= text.length; end++) {
      hash = (Math.imul(hash, base) + text.charCodeAt(end - 1)) | 0;
      prefixes[end & mask] = hash;
      const anchor = shorten((hash - Math.imul(prefixes[(end - ANCHOR_LENGTH) & mask] ?? 0, anchorWeight)) | 0);
      if (isAnchor[anchor] === 1) this.#verify(text, end, anchor, finds);
    }
    return finds;
  }

  #verify(text: string, end: number, anchor: number, finds: Find[]): void {
    const prefix = (index: number) => this.#prefixes[index & (this.#prefixes.length - 1)] ?? 0;
    for (const length of this.#lengthsByAnchor.get(anchor) ?? []) {
      const start = end - length;
      const check = shorten((prefix(end) - Math.imul(prefix(start), power(this.#base, length))) | 0);
      if (start < 0 || !this.#checks.has(length * HASHES + check)) continue;
      if (length < SHORTEST_INSIDE_WORD && (cutsWord(text, start) || cutsWord(text, end))) continue;
      const kind = this.#kinds.get(digestOf(text.slice(start, end), this.#salt));
      if (kind) finds.push({ start, end, kind });
    }
  }
}
