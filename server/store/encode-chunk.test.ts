import { isUtf8 } from 'node:buffer';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { encodeRecord } from '../core/capture/format.ts';
import { encodeChunk } from './encode-chunk.ts';

test('writes the same line as the plain encoder', () => {
  const texts = [fc.string({ unit: 'binary' }), fc.string({ unit: 'binary-ascii' })];
  const chunks = fc.oneof(...texts, fc.uint8Array()).map((content) => Buffer.from(content));
  fc.assert(
    fc.property(chunks, (bytes) => {
      const content = isUtf8(bytes) ? { text: bytes.toString() } : { base64: bytes.toString('base64') };
      expect(encodeChunk(7, 'stdout', bytes).toString()).toBe(encodeRecord({ t: 7, stream: 'stdout', ...content }));
    }),
    { seed: 1, numRuns: 500 },
  );
});
