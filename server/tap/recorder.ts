import { messageOf } from '../core/user-error.ts';
import { headerFor } from '../process/header.ts';
import { CaptureWriter } from '../store/capture-writer.ts';
import { capturesFolder, newCaptureFile } from '../store/data-folder.ts';
import type { TapOptions } from './options.ts';
import { say } from './say.ts';

export type Recorder = Pick<CaptureWriter, 'chunk' | 'event' | 'close'>;

const NOT_RECORDING: Recorder = { chunk() {}, event() {}, close() {} };

function reportGap(reason: string): void {
  say(`not recording: ${reason.replace(/\.$/, '')}. Traffic still flows.`);
}

/** Never throws: the host's session matters more than our record of it. */
export async function startRecording({ spec, out, home, timeoutMs, maxBytes }: TapOptions): Promise<Recorder> {
  try {
    if (out !== undefined) (await import('../store/capture-target.ts')).clearTarget(out);
    const file = out ?? newCaptureFile(capturesFolder(home));
    return new CaptureWriter(file, headerFor(spec, { origin: 'tap', timeoutMs }), { maxBytes, onGap: reportGap });
  } catch (error) {
    reportGap(out === undefined ? messageOf(error) : `${out}: ${messageOf(error)}`);
    return NOT_RECORDING;
  }
}
