import { Capture } from '../core/capture/capture.ts';
import { encodeRecord } from '../core/capture/format.ts';
import type { CaptureHeader } from '../core/capture/header.ts';
import { RecordReader } from '../core/capture/record-reader.ts';
import { joinBytes, toBytes, toWireText } from '../core/text/wire-text.ts';
import { messageOf } from '../core/user-error.ts';
import type { CaptureEntry } from '../core/wire/library.ts';
import { type CaptureBytes, openCaptureBytes } from './capture-bytes.ts';
import { readSideFile } from './side-file.ts';

const HEAD_SLICE_BYTES = 4096;
const TAIL_BYTES = 16_384;
const MAX_JUDGED_BYTES = 1e6;
const LAST_EVENT = /^\{"t":\d+,"event":"(?:exit|spawn-failed)"/m;

function withBytes<Value>(file: string, look: (bytes: CaptureBytes) => Value): Value {
  const bytes = openCaptureBytes(file);
  try {
    return look(bytes);
  } finally {
    bytes.close();
  }
}

export function readHeader(file: string): CaptureHeader {
  return withBytes(file, (bytes) => {
    let header: CaptureHeader | undefined;
    const reader = new RecordReader({ header: (found) => (header = found), record() {} });
    for (let position = 0; ; position += HEAD_SLICE_BYTES) {
      const slice = bytes.read(position, HEAD_SLICE_BYTES);
      if (slice.length > 0) reader.write(slice);
      else reader.end();
      if (header) return header;
    }
  });
}

/** Whether the server's end has been recorded. */
export function hasEnded(file: string): boolean {
  return withBytes(file, (bytes) =>
    LAST_EVENT.test(toWireText(bytes.read(Math.max(0, bytes.size() - TAIL_BYTES), TAIL_BYTES))),
  );
}

/** The verdict of a capture that is small enough to be judged at once. */
export function quickVerdict(file: string): CaptureEntry['verdict'] {
  return withBytes(file, (bytes) => {
    if (bytes.size() > MAX_JUDGED_BYTES) return undefined;
    const evidence = toBytes(readSideFile(file).map(encodeRecord).join(''));
    const verdict = Capture.of(joinBytes([bytes.read(0, bytes.size()), evidence])).analysis?.report().verdict;
    return verdict && { rule: verdict.rule, severity: verdict.severity };
  });
}

/** Why a file could not be read, without its path. */
export function reasonOf(error: unknown): string {
  return messageOf(error instanceof Error && error.cause ? error.cause : error);
}
