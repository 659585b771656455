import { expect, test } from 'vitest';
import { Capture } from '../core/capture/capture.ts';
import { captureFile } from '../core/testing/share.ts';
import { stderrThatMatters } from './stderr-excerpt.ts';

function excerptOf(lines: string[]): string[] {
  const capture = Capture.of(captureFile([['stderr', lines.map((line) => `${line}\n`).join('')]]));
  return stderrThatMatters(capture, capture.analysis!);
}

test('a long log is cut to its start, its errors and its end', () => {
  const lines = Array.from({ length: 100 }, (_, index) => (index === 50 ? '\u001b[31mTypeError: x' : `step ${index}`));
  expect(excerptOf(lines)).toEqual([
    ...lines.slice(0, 3),
    '[47 lines left out]',
    'TypeError: x',
    '[34 lines left out]',
    ...lines.slice(-15),
  ]);
});

test('a long line is cut between characters', () => {
  expect(excerptOf(['東'.repeat(500)])).toEqual([`${'東'.repeat(133)}…`]);
});

test('no stderr is no excerpt', () => {
  expect(excerptOf([])).toEqual([]);
});
