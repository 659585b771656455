import stringWidth from 'string-width';
import { expect, test, vi } from 'vitest';
import { formatFinding } from './finding-text.ts';

vi.hoisted(() => vi.stubEnv('NO_COLOR', '1'));

const FINDING = {
  rule: 'glued-text',
  severity: 'error',
  message: 'It is glued.',
  fix: 'Stop.',
  stream: 'stdout',
  line: 3,
  count: 1,
};

function excerptRows(excerpt, width = 80) {
  const [row, marker] = formatFinding({ ...FINDING, excerpt }, { width })
    .split('\n')
    .filter((line) => line.includes(' |'));
  return { row, marker };
}

test.each([
  ['ASCII', '{"a":1}', 'started', 'started', 7],
  ['Japanese', '{"天気":"晴れ"}', '起動しました', '起動しました', 12],
  ['emoji and accents', '🚀e\u0301', '✅ ok', '✅ ok', 5],
  ['escapes and tabs', '\t', '\u001b[2J', '␛[2J', 4],
  ['a long line', '晴'.repeat(60), '雨', '雨', 2],
])('the marker lies under %s', (_, before, marked, shown, columns) => {
  const { row, marker } = excerptRows({ before, marked, after: '曇'.repeat(60) });
  expect(marker.indexOf('^')).toBe(stringWidth(row.slice(0, row.lastIndexOf(shown))));
  expect(marker.length - marker.indexOf('^')).toBe(columns);
  expect(stringWidth(row)).toBeLessThanOrEqual(80);
});

test('a blank line still has a marker', () => {
  expect(excerptRows({ before: '', marked: '', after: '' }).marker).toBe('    | ^');
});

test('no field can send a control character to the terminal', () => {
  const evil = 'a\u001b]0;x\u0007\u009b\r\u202e';
  const clients = [{ client: evil, reaction: 'logs', basis: 'ran', says: evil }];
  const excerpt = { before: evil, marked: evil, after: evil };
  const finding = { ...FINDING, rule: evil, message: evil, fix: evil, sourceNote: evil, excerpt, clients };
  expect(formatFinding(finding, { effects: [finding] }).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
});
