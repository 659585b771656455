import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Output } from '../core/redaction/redacted-writer.ts';
import { messageOf, UserError } from '../core/user-error.ts';

const SLICE_BYTES = 2 ** 20;

function explained<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw new UserError(`Cannot prepare the export in ${tmpdir()}: ${messageOf(error)}`);
  }
}

/** A file without a name, which the system frees however we end. */
export class ScratchFile implements Output {
  size = 0;
  #descriptor: number;

  constructor() {
    const file = join(tmpdir(), `stdioscope-${randomUUID()}`);
    this.#descriptor = explained(() => openSync(file, 'wx+', 0o600));
    unlinkSync(file);
  }

  write(bytes: Uint8Array): void {
    explained(() => writeFileSync(this.#descriptor, bytes));
    this.size += bytes.length;
  }

  readonly read = (position: number, length: number): Uint8Array => {
    const bytes = Buffer.allocUnsafe(length);
    return bytes.subarray(0, readSync(this.#descriptor, bytes, 0, length, position));
  };

  *slices(): Generator<Uint8Array> {
    for (let position = 0; position < this.size; position += SLICE_BYTES) yield this.read(position, SLICE_BYTES);
  }

  close(): void {
    closeSync(this.#descriptor);
    // The system gives the number to the next file, which a download that is still under way must not read.
    this.#descriptor = -1;
  }
}
