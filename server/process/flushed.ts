import type { Writable } from 'node:stream';

/** Resolves once all that was written to a stream so far has left it. */
export const flushed = (stream: Writable) => new Promise<void>((resolve) => stream.write('', () => resolve()));
