import type { Readable } from 'node:stream';
import { interruption } from '../process/interrupt.ts';
import type { LaunchSpec } from '../process/launch-spec.ts';
import type { FollowedCapture } from '../store/followed-capture.ts';
import { launch, type Plan } from './conversation.ts';
import { relayInput } from './relay-input.ts';
import type { Run } from './run.ts';
import { explainSilence } from './silence.ts';

export interface DiagnoseOptions extends Plan {
  /** Whether the server may be started again to explain a silence. True by default. */
  reruns?: boolean;
  /** With the handshake `none`, what to send instead. */
  input?: Readable;
  onStart?: (run: Run) => void;
  onRerun?: (announcement: string) => void;
}

/** A whole check of one server: launch, converse, shut down, and explain any silence. The caller closes the capture. */
export async function diagnose(spec: LaunchSpec, options: DiagnoseOptions = {}): Promise<FollowedCapture> {
  const { reruns = true, handshake, input, onStart, onRerun } = options;
  const { run, client, conversed } = launch(spec, options);
  onStart?.(run);
  await (handshake === 'none' ? relayInput(client, input) : conversed);
  await run.stop();
  if (reruns && handshake !== 'none') await explainSilence(run.followed, spec, { onRerun, signal: interruption });
  return run.followed;
}
