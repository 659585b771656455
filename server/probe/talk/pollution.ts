import type { FollowedCapture } from '../../store/followed-capture.ts';
import type { CallView, Pollution } from '../../core/wire/send.ts';

const MAX_SCANNED_ROWS = 100_000;
const MAX_SHOWN_BYTES = 200;

/** The findings whose bytes appeared on stdout while a call was open, each with its first bytes there. */
export function pollutionDuring({ analysis, capture }: FollowedCapture, call: CallView): Pollution[] {
  const { timeline, marks } = analysis;
  const found = new Map<string, Pollution>();
  const lastRow = Math.min(call.endRow ?? timeline.length - 1, call.row + MAX_SCANNED_ROWS);

  for (let row = call.row + 1; row <= lastRow; row++) {
    if (timeline.streamOf(row) !== 'stdout') continue;
    for (const { finding, offset, length } of marks.of(row)) {
      const text = (): string => capture.readText('stdout', offset, Math.min(length, MAX_SHOWN_BYTES));
      const pollution = found.get(finding) ?? { finding, row, text: text(), count: 0 };
      pollution.count += 1;
      found.set(finding, pollution);
    }
  }
  return [...found.values()];
}
