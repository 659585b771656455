const SMALL_WORDS = 2 ** 16;
const LARGE_WORDS = 2 ** 23;
const MOST_IN_SMALL = 2 ** 13;

/** One bit in each quarter of a word. */
function maskOf(bits: number): number {
  return (
    (1 << (bits & 7)) |
    (0x100 << ((bits >>> 3) & 7)) |
    (0x1_0000 << ((bits >>> 6) & 7)) |
    (0x100_0000 << ((bits >>> 9) & 7))
  );
}

/** Another word in the same cache line. */
const neighbourOf = (slot: number, bits: number) => slot ^ ((bits >>> 28) | 1);

/** A Bloom filter of pairs of hashes: at most 32 MB, it forgets nothing, and it rarely claims what it was never given. */
export class HashFilter {
  size = 0;
  #words = new Int32Array(SMALL_WORDS);
  /** What a larger filter has to be given again. */
  #pairs: [number, number][] | undefined = [];

  add(first: number, second: number): void {
    if (this.has(first, second)) return;
    this.size += 1;
    this.#set(first, second);
    if (!this.#pairs || this.#pairs.push([first, second]) < MOST_IN_SMALL) return;
    this.#words = new Int32Array(LARGE_WORDS);
    for (const pair of this.#pairs) this.#set(...pair);
    this.#pairs = undefined;
  }

  has(first: number, second: number): boolean {
    return this.#holds(first, second) && this.#holds(neighbourOf(first, second), second >>> 12);
  }

  #holds(slot: number, bits: number): boolean {
    const mask = maskOf(bits);
    return ((this.#words[slot & (this.#words.length - 1)] ?? 0) & mask) === mask;
  }

  #set(first: number, second: number): void {
    this.#mark(first, second);
    this.#mark(neighbourOf(first, second), second >>> 12);
  }

  #mark(slot: number, bits: number): void {
    const index = slot & (this.#words.length - 1);
    this.#words[index] = (this.#words[index] ?? 0) | maskOf(bits);
  }
}
