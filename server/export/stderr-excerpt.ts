import type { Analysis } from '../core/analysis.ts';
import type { Capture } from '../core/capture/capture.ts';
import { plural, withoutEscapes } from '../core/report/wording.ts';

const FIRST_LINES = 3;
const LAST_LINES = 15;
const AROUND_EVIDENCE = { before: 6, after: 6 };
const ERROR_LINES = 5;
const SEARCHED_LINES = 2000;
const LONGEST_LINE_BYTES = 400;
const SOUNDS_LIKE_ERROR = /error|exception|fatal|panic|traceback|エラー/i;

/** The start and the end of stderr, the lines around the verdict, and the last lines that speak of an error. */
export function stderrThatMatters(capture: Capture, analysis: Analysis): string[] {
  const { timeline } = analysis;
  const rows: number[] = [];
  for (let row = 0; row < timeline.length; row++) if (timeline.streamOf(row) === 'stderr') rows.push(row);

  function textOf(index: number): string {
    const row = rows[index] ?? 0;
    const length = timeline.lengthOf(row);
    const text = withoutEscapes(
      capture.readText('stderr', timeline.offsetOf(row), Math.min(length, LONGEST_LINE_BYTES)),
    );
    // The cut may have left the first bytes of a character.
    const shown = length > LONGEST_LINE_BYTES ? text.replace(/[\udc80-\udcff]{0,3}$/u, '…') : text;
    return shown.replaceAll('\t', '    ');
  }

  const between = (first: number, end: number) => {
    const from = Math.max(0, first);
    return Array.from({ length: Math.min(rows.length, end) - from }, (_, index) => from + index);
  };
  const verdictRow = analysis.report().verdict?.row;
  const nearest = verdictRow === undefined ? rows.length : rows.findLastIndex((row) => row <= verdictRow);
  const errors = between(rows.length - SEARCHED_LINES, rows.length).filter((index) =>
    SOUNDS_LIKE_ERROR.test(textOf(index)),
  );
  const chosen = new Set([
    ...between(0, FIRST_LINES),
    ...between(nearest - AROUND_EVIDENCE.before, nearest + AROUND_EVIDENCE.after + 1),
    ...errors.slice(-ERROR_LINES),
    ...between(rows.length - LAST_LINES, rows.length),
  ]);
  return [...chosen]
    .toSorted((a, b) => a - b)
    .flatMap((index, at, all) => {
      const skipped = index - (all[at - 1] ?? -1) - 1;
      return skipped > 0 ? [`[${plural(skipped, 'line')} left out]`, textOf(index)] : textOf(index);
    });
}
