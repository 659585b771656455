import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatJson } from './format-json.ts';

test('indents as JSON.stringify does', () => {
  const property = fc.property(fc.jsonValue({ maxDepth: 5 }), (value) => {
    expect(formatJson(JSON.stringify(value))).toBe(JSON.stringify(value, null, 2));
  });
  fc.assert(property, { seed: 1 });
});

test('keeps the digits of a number, and spells out escaped letters', () => {
  expect(formatJson(String.raw`[12345678901234567890,1.0,"\u5929\\u5929\u001b"]`)).toBe(
    `[\n  12345678901234567890,\n  1.0,\n  ${String.raw`"天\\u5929\u001b"`}\n]`,
  );
});

test('formats what there is of a message that is cut short', () => {
  expect(formatJson('{"a":{"b":"cu')).toBe('{\n  "a": {\n    "b": "cu');
});

test('stays in proportion to JSON that is nested very deep', () => {
  const deep = '['.repeat(100_000) + ']'.repeat(100_000);
  expect(formatJson(deep).length).toBeLessThan(deep.length * 1.1);
});
