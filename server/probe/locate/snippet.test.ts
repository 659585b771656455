import { expect, test } from 'vitest';
import { withSnippet } from './snippet.ts';

const linesAround = (line: number, lines: string[], { column = 1, secrets = [] as string[] } = {}) =>
  withSnippet({ file: '/a.js', line, column, text: lines.join('\n') }, secrets).snippet?.lines;

test('masks a key and the value of a configured variable', () => {
  const key = ['ghp', 'aB3dE6gH9jK2mN5pQ8sT1vW4yZ7bC0eF3hJ6'].join('_');
  expect(linesAround(2, [`use("${key}")`, 'log("open sesame")'], { secrets: ['open sesame'] })).toEqual([
    `use("${'•'.repeat(40)}")`,
    `log("${'•'.repeat(11)}")`,
  ]);
});

test('masks the end of a private key that begins above the snippet', () => {
  const [begin, end] = ['BEGIN', 'END'].map((edge) => `-----${edge} PRIVATE KEY-----`);
  const lines = [`const pem = \`${begin}`, ...Array<string>(5).fill('MIIE'.repeat(16)), `${end}\`;`, 'log()'];
  const snippet = linesAround(8, lines);
  expect(snippet).toHaveLength(3);
  expect(snippet?.join('')).not.toContain('MIIE');
});

test('shows the part of a minified line that writes', () => {
  const [line] = linesAround(1, [`${'a();'.repeat(500)}log();${'b();'.repeat(500)}`], { column: 2001 }) ?? [];
  expect(line).toMatch(/^….{70,90}log\(\);.{70,90}…$/);
});

test('has nothing to show for a line past the end', () => {
  expect(linesAround(3, ['log()'])).toBeUndefined();
});
