import { isHandshakeMethod } from '../../server/core/protocol/methods.ts';
import type { CaptureState } from '../../server/core/wire/capture-state.ts';

const MAX_OPENING_ROWS = 30;

/**
 * The row to show until the user scrolls: the verdict's. In a capture that is watched live, that holds only until it
 * goes beyond its handshake and lists, which must not scroll away the very bytes that the user came to see.
 */
export function openingRow(
  { report, stats, run, isLive }: CaptureState,
  rowCount: number,
  wasLive: boolean,
): number | undefined {
  if (!wasLive) return report.verdict?.row;
  const isOpening = stats.every(({ method }) => isHandshakeMethod(method) || method.endsWith('/list'));
  return isOpening && isLive && run?.isStdinOpen !== false && rowCount <= MAX_OPENING_ROWS
    ? report.verdict?.row
    : undefined;
}
