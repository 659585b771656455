import { rmSync, statSync } from 'node:fs';
import { messageOf } from '../core/user-error.ts';
import { headerFor } from '../process/header.ts';
import { CaptureWriter } from '../store/capture-writer.ts';
import { capturesFolder, newCaptureFile } from '../store/data-folder.ts';
import type { TapOptions } from './options.ts';
import { say } from './say.ts';

export type Recorder = Pick<CaptureWriter, 'chunk' | 'event' | 'close'>;

const NOT_RECORDING: Recorder = { chunk() {}, event() {}, close() {} };

function reportGap(reason: string): void {
  say(`not recording: ${reason}. Traffic still flows.`);
}

/** Never throws: the host's session matters more than our record of it. */
export function startRecording({ spec, out, home, timeoutMs, maxBytes }: TapOptions): Recorder {
  try {
    if (out !== undefined && statSync(out, { throwIfNoEntry: false })?.isFile()) rmSync(out);
    const file = out ?? newCaptureFile(capturesFolder(home));
    return new CaptureWriter(file, headerFor(spec, { origin: 'tap', timeoutMs }), { maxBytes, onGap: reportGap });
  } catch (error) {
    reportGap(messageOf(error));
    return NOT_RECORDING;
  }
}
