import { setImmediate as nextTurn } from 'node:timers/promises';
import { RecordReader } from '../core/capture/record-reader.ts';
import type { Original } from '../core/redaction/redact-capture.ts';
import { UserError } from '../core/user-error.ts';
import type { FollowedCapture } from '../store/followed-capture.ts';

const SLICE_BYTES = 2 ** 18;

/**
 * A capture as it is now, however it grows while it is read again. `onSlice` is told how many more bytes were read,
 * and may throw to stop.
 */
export function snapshotOf(followed: FollowedCapture, onSlice: (bytes: number) => void): Original {
  const { capture, analysis, size, isLive } = followed;
  const evidence = [...followed.evidence, { t: analysis.nowUs, event: 'tick' } as const];
  return {
    header: analysis.header,
    findings: analysis.report().findings,
    async readRecords(record) {
      const reader = new RecordReader({ header() {}, record });
      for (let position = 0; position < size; position += SLICE_BYTES) {
        const length = Math.min(SLICE_BYTES, size - position);
        const slice = capture.read(position, length);
        if (slice.length < length) throw new UserError('The capture became shorter while it was being exported.');
        reader.write(slice);
        onSlice(length);
        await nextTurn();
      }
      // The last record of a live capture may be half written, which is no damage.
      if (!isLive) reader.end();
      for (const event of evidence) record(event);
    },
  };
}
