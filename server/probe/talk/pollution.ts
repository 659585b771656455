import type { FollowedCapture } from '../../store/followed-capture.ts';
import type { CallView, Pollution } from '../../core/wire/send.ts';

const MAX_SCANNED_ROWS = 100_000;
const MAX_SHOWN_BYTES = 200;

/** The findings whose bytes appeared on stdout while a call was open, each with its first bytes there. */
export function pollutionDuring({ analysis, capture }: FollowedCapture, call: CallView): Pollution[] {
  const { timeline, marks } = analysis;
  const findings = new Map(analysis.report().findings.map((finding) => [finding.id, finding]));
  const found = new Map<string, Pollution>();
  const lastRow = Math.min(call.endRow ?? timeline.length - 1, call.row + MAX_SCANNED_ROWS);

  for (let row = call.row + 1; row <= lastRow; row++) {
    if (timeline.streamOf(row) !== 'stdout') continue;
    for (const { finding: id, offset, length } of marks.of(row)) {
      const { rule = id, severity = 'error', causedBy } = findings.get(id) ?? {};
      const earlier = found.get(id);
      if (earlier) earlier.count += 1;
      if (earlier || causedBy !== undefined) continue;
      const text = capture.readText('stdout', offset, Math.min(length, MAX_SHOWN_BYTES));
      found.set(id, { rule, severity, row, text, count: 1 });
    }
  }
  return [...found.values()];
}
