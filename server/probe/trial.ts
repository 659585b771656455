import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onInterrupt } from '../process/interrupt.ts';
import type { LaunchSpec } from '../process/launch-spec.ts';
import { Client, type ClientOptions } from './client.ts';
import { Run, type RunOptions } from './run.ts';

/** The temporary folder is often memory, and several trials run at once. */
const MAX_TRIAL_BYTES = 200e6;

/** What every follow-up run takes. */
export interface FollowUpOptions {
  /** Each start is announced. */
  onRerun?: (announcement: string) => void;
  signal?: AbortSignal;
}

export interface TrialOptions extends Omit<RunOptions, 'file'>, ClientOptions {
  /** Aborting kills the server, which ends every wait. */
  signal?: AbortSignal;
}

/** A run that leaves nothing behind: when `attempt` settles, the server is killed and the capture deleted. */
export async function withTrial<T>(
  spec: LaunchSpec,
  options: TrialOptions,
  attempt: (client: Client, run: Run) => Promise<T>,
): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), 'stdioscope-trial-'));
  let run: Run | undefined;
  const kill = (): void => void run?.kill();
  const discard = async (): Promise<void> => {
    await run?.kill();
    run?.followed.close();
    rmSync(folder, { recursive: true, force: true });
  };
  const forgetInterrupt = onInterrupt(discard);
  options.signal?.addEventListener('abort', kill);
  try {
    run = new Run(spec, { maxBytes: MAX_TRIAL_BYTES, ...options, inspects: false, file: join(folder, 'trial.jsonl') });
    if (options.signal?.aborted) kill();
    return await attempt(new Client(run, options), run);
  } finally {
    options.signal?.removeEventListener('abort', kill);
    await discard();
    forgetInterrupt();
  }
}
