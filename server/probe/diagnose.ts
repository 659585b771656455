import { interruption } from '../process/interrupt.ts';
import type { LaunchSpec } from '../process/launch-spec.ts';
import type { FollowedCapture } from '../store/followed-capture.ts';
import { launch, type Plan } from './conversation.ts';
import type { Run } from './run.ts';
import { explainSilence } from './silence.ts';

export interface RerunOptions {
  /** Whether the server may be started again to explain a silence. True by default. */
  reruns?: boolean;
  onRerun?: (announcement: string) => void;
}

/** Shuts a server down once everything has been said to it, and explains any silence. */
export async function conclude(run: Run, { reruns = true, onRerun }: RerunOptions = {}): Promise<void> {
  await Promise.all([run.stop(), run.inspected]);
  if (reruns && run.options.handshake !== 'none') {
    await explainSilence(run.followed, run.spec, { onRerun, signal: interruption });
  }
}

/** A whole check of one server, which prints nothing. The caller closes the capture. */
export async function diagnose(spec: LaunchSpec, options: Plan & RerunOptions = {}): Promise<FollowedCapture> {
  const { run, conversed } = launch(spec, options);
  await conversed;
  await conclude(run, options);
  return run.followed;
}
