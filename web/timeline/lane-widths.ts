import { type Stream, STREAMS } from '../../server/core/capture/format.ts';
import { parseFilter } from '../../server/core/view/filter.ts';
import type { CaptureState } from '../../server/core/wire/capture-state.ts';

const TIME_COLUMN = '72px';
const SHARES: Record<Stream, number> = { stdin: 5, stdout: 7, stderr: 5 };

/** The grid's columns. A lane gives up its room when it can have no row, or when the user has widened another. */
export function laneWidths({ isLive, indexed, sizes }: CaptureState, filter: string, widened?: Stream): string {
  const terms = parseFilter(filter).terms.filter(({ key }) => key === 'stream');
  const isWhole = !isLive && indexed === 1;
  const mayHaveRows = (stream: Stream): boolean =>
    !(isWhole && sizes[stream] === 0) && terms.every(({ values, isNegated }) => values.includes(stream) !== isNegated);
  const busy = STREAMS.filter(mayHaveRows);
  const wide = widened ? [widened] : busy.length > 0 ? busy : STREAMS;
  // With nothing on stdout, the reason is on stderr.
  const shares = wide.includes('stdout') ? SHARES : { ...SHARES, stderr: SHARES.stderr + SHARES.stdout };
  const lanes = STREAMS.map((stream) => (wide.includes(stream) ? `minmax(0, ${shares[stream]}fr)` : '200px'));
  return [TIME_COLUMN, ...lanes].join(' ');
}
