import fc from 'fast-check';
import { expect, test } from 'vitest';
import { holds } from '../testing/arbitraries.ts';
import { visible } from './visible.ts';
import { byteLength, toBytes, toWireText } from './wire-text.ts';

const encoded = fc.string({ unit: 'binary', maxLength: 4 }).map((text) => Buffer.from(text));
const mixed = fc
  .array(fc.oneof(encoded, fc.uint8Array({ maxLength: 4 })))
  .map((parts) => new Uint8Array(Buffer.concat(parts)));

holds(
  'any bytes survive the trip through wire text',
  fc.property(mixed, (bytes) => {
    const text = toWireText(bytes);
    expect(toBytes(text)).toEqual(bytes);
    expect(byteLength(text)).toBe(bytes.length);
  }),
);

test('invisible characters are drawn, and Japanese is left alone', () => {
  expect(visible('\ufeff晴れ\u001b[0m\r\udcff\u202e')).toBe('‹BOM›晴れ␛[0m␍‹FF›‹U+202E›');
});
