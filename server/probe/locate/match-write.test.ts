import fc from 'fast-check';
import { expect, test } from 'vitest';
import { matchWrite } from './match-write.ts';
import type { TracedThread } from './trace.ts';

const MESSAGE = '{"jsonrpc":"2.0","result":"ok"}';

/** The index of the write that is blamed for the bytes between « and ». */
function blamed(texts: string[], markedStdout: string): number | undefined {
  const thread: TracedThread = {
    spawns: [],
    writes: texts.map((text, atMs) => ({ kind: 'write', base64: btoa(text), buffer: 0, atMs, stack: [] })),
  };
  const [before = '', marked = '', after = ''] = markedStdout.split(/[«»]/);
  const range = { offset: before.length, length: marked.length };
  return matchWrite([thread], Buffer.from(before + marked + after), range)?.write.atMs;
}

test.each([
  ['text that a message also contains', [`${MESSAGE}\n`, 'ok\n'], `${MESSAGE}\n«ok»\n`, 1],
  ['the start of a longer line', ['okay\n', 'ok\n'], 'okay\n«ok»\n', 1],
  ['a line in several writes', ['a\n', 'o', 'k\n'], 'a\n«ok»\n', 1],
  ['the second of two alike', ['ok\n', 'ok\n'], 'ok\n«ok»\n', 1],
  ['glue, after the same text as a line', ['ok\n', 'ok', `${MESSAGE}\n`], `ok\n«ok»${MESSAGE}\n`, 1],
  ['glue on every message', ['ok{"a":1}\n', 'ok{"b":2}\n'], '«ok»{"a":1}\nok{"b":2}\n', 0],
  ['a range that starts with a blank line', ['a\n', '\n> start\n'], 'a\n«\n> start»\n', 1],
  ['a line that gained a carriage return', ['ok\n'], '«ok»\r\n', 0],
  ['text that nothing traced wrote', [`${MESSAGE}\n`], `«ok»\n${MESSAGE}\n`, undefined],
  ['a blank line that nothing traced wrote', ['a', '\n'], '«»\na\n', undefined],
  ['text that something untraced also wrote', ['ok\n'], '«ok»\nok\n', undefined],
])('%s', (_, writes, stdout, expected) => {
  expect(blamed(writes, stdout)).toBe(expected);
});

test('any line is blamed on the write that began it, however lines are cut into writes', () => {
  const line = fc.array(fc.constantFrom('a', 'b', 'ab'), { maxLength: 3 });
  fc.assert(
    fc.property(fc.array(line, { minLength: 1 }), fc.nat(), (lines, pick) => {
      const chosen = pick % lines.length;
      const stdout = lines.map((parts, index) => (index === chosen ? `«${parts.join('')}»\n` : `${parts.join('')}\n`));
      const writes = lines.map((parts) => [...parts, '\n']);
      expect(blamed(writes.flat(), stdout.join(''))).toBe(writes.slice(0, chosen).flat().length);
    }),
    { seed: 1, numRuns: 300 },
  );
});
