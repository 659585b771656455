import { findInvalidBytes, toBytes, toWireText } from '../text/wire-text.ts';

const BLOCK_LENGTH = 2 ** 18;
const CONTEXT_LENGTH = 2 ** 13;

/** Whole lines of one stream, with the lines around them, into which a private key or a long value may reach. */
export interface Block {
  before: string;
  text: string;
  after: string;
}

function firstLines(text: string): string {
  return text.length <= CONTEXT_LENGTH ? text : text.slice(0, text.lastIndexOf('\n', CONTEXT_LENGTH) + 1);
}

function lastLines(text: string): string {
  return text.length <= CONTEXT_LENGTH ? text : text.slice(text.indexOf('\n', text.length - CONTEXT_LENGTH) + 1);
}

/** Joins a stream's chunks into blocks. Searching many lines at once is faster, and no chunk boundary is left. */
export class BlockCutter {
  readonly #onBlock: (block: Block) => void;
  #before = '';
  #held = '';
  #pending = '';

  constructor(onBlock: (block: Block) => void) {
    this.#onBlock = onBlock;
  }

  push(chunk: string): void {
    const end = this.#pending.length + chunk.length < BLOCK_LENGTH ? 0 : chunk.lastIndexOf('\n') + 1;
    if (end > 0) this.#advance(this.#pending + chunk.slice(0, end));
    this.#pending += chunk.slice(end);
  }

  end(): void {
    this.#advance(this.#pending);
    this.#advance('');
  }

  #advance(lines: string): void {
    // A character that was split between two chunks is whole again.
    const next = findInvalidBytes(lines) ? toWireText(toBytes(lines)) : lines;
    if (this.#held) this.#onBlock({ before: this.#before, text: this.#held, after: firstLines(next) });
    this.#before = lastLines(this.#held);
    this.#held = next;
    this.#pending = '';
  }
}
