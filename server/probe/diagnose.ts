import { setTimeout as delay } from 'node:timers/promises';
import { isThirdParty } from '../core/advice/launch-words.ts';
import { interruption } from '../process/interrupt.ts';
import type { LaunchSpec } from '../process/launch-spec.ts';
import type { FollowedCapture } from '../store/followed-capture.ts';
import { launch, type Plan } from './conversation.ts';
import type { Run } from './run.ts';
import { canOverlap } from './side-by-side.ts';
import { explainSilence, needsExperiments } from './silence/explain.ts';
import type { FollowUpOptions } from './trial.ts';

const EARLY_MS = 5000;
/** With a shorter one, the first run ends before the follow-up runs could. */
const SHORTEST_TIMEOUT_MS = 15_000;

export interface ConcludeOptions extends Pick<FollowUpOptions, 'onRerun'> {
  /** Whether the server may be started again to explain a silence. True by default. */
  reruns?: boolean;
}

/** Explains a long silence while the first run still waits, which spares the user most of the time-out. */
async function explainEarly(run: Run, conversed: Promise<unknown>, onRerun: ConcludeOptions['onRerun']): Promise<void> {
  const { analysis, followed, spec } = run;
  if (analysis.header.timeoutMs < SHORTEST_TIMEOUT_MS || isThirdParty(spec) || !canOverlap(spec)) return;
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  const stopObserving = analysis.observe(({ sender }) => sender === 'server' && abort());
  conversed.then(abort, abort);
  await delay(EARLY_MS, undefined, { signal: controller.signal }).catch(() => {});
  if (!controller.signal.aborted) run.tick();
  await explainSilence(followed, spec, { onRerun, signal: controller.signal });
  stopObserving();
}

/** Shuts a server down once everything has been said to it, and explains any silence. */
export async function conclude(
  run: Run,
  conversed: Promise<unknown>,
  { reruns = true, onRerun }: ConcludeOptions = {},
): Promise<void> {
  const mayRerun = reruns && run.options.handshake !== 'none';
  await Promise.all([conversed, mayRerun && explainEarly(run, conversed, onRerun)]);
  await Promise.all([run.stop(), run.inspected]);
  if (mayRerun && needsExperiments(run.analysis))
    await explainSilence(run.followed, run.spec, { onRerun, signal: interruption });
}

/** A whole check of one server, which prints nothing. The caller closes the capture. */
export async function diagnose(spec: LaunchSpec, options: Plan & ConcludeOptions = {}): Promise<FollowedCapture> {
  const { run, conversed } = launch(spec, options);
  await conclude(run, conversed, options);
  return run.followed;
}
