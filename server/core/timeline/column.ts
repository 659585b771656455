type Block = Uint8Array | Uint32Array | Int32Array | Float64Array;

const BLOCK_BITS = 13;
const BLOCK_SIZE = 1 << BLOCK_BITS;

/** A growing list of numbers, held in typed blocks so that growth never copies. */
export class Column {
  length = 0;
  readonly #blocks: Block[] = [];
  readonly #Block: new (size: number) => Block;

  constructor(blockType: new (size: number) => Block) {
    this.#Block = blockType;
  }

  push(value: number): void {
    if (this.length % BLOCK_SIZE === 0) this.#blocks.push(new this.#Block(BLOCK_SIZE));
    this.set(this.length++, value);
  }

  get(index: number): number {
    return this.#blocks[index >>> BLOCK_BITS]?.[index & (BLOCK_SIZE - 1)] ?? 0;
  }

  set(index: number, value: number): void {
    const block = this.#blocks[index >>> BLOCK_BITS];
    if (block) block[index & (BLOCK_SIZE - 1)] = value;
  }

  /** In an ascending column, the index of the last value that is at most `value`, or -1. */
  floor(value: number): number {
    let low = 0;
    let high = this.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.get(middle) <= value) low = middle + 1;
      else high = middle;
    }
    return low - 1;
  }
}
