import fc from 'fast-check';
import { expect, test } from 'vitest';
import { joinCommand, splitCommand } from './command-line.ts';

test.each(['linux', 'win32'])('gives back the words that were joined, on %s', (platform) => {
  const word = fc.string({ unit: fc.constantFrom(...`a 天'"\\$#\n*`.split('')) });
  fc.assert(
    fc.property(fc.array(word), (words) => {
      expect(splitCommand(joinCommand(words), platform)).toEqual(words);
    }),
    { seed: 1 },
  );
});

test('keeps the backslashes of a Windows path, quoted or not', () => {
  expect(splitCommand(String.raw`"C:\Program Files\node.exe" build\index.js`, 'win32')).toEqual([
    String.raw`C:\Program Files\node.exe`,
    String.raw`build\index.js`,
  ]);
});

test('leaves Japanese words unquoted', () => {
  expect(joinCommand(['node', '天気/サーバー.js', 'a b'])).toBe(`node 天気/サーバー.js 'a b'`);
});

test('names an unclosed quote', () => {
  expect(() => splitCommand('node "index.js', 'linux')).toThrow('quote that is never closed');
});
