import type { Analysis } from '../../core/analysis.ts';
import type { LaunchSpec } from '../../process/launch-spec.ts';
import { GRACE_MS } from '../../process/server-process.ts';
import type { FollowedCapture } from '../../store/followed-capture.ts';
import { type Experiment, type Setup, tryContentLength, tryOtherEra, tryWaiting } from './experiments.ts';
import { findSilence, type Silence } from './find-silence.ts';
import { sideBySide, type Tried } from '../side-by-side.ts';
import type { FollowUpOptions } from '../trial.ts';

const PATIENCE_MS = 5000;
/** Past this, the first run has waited enough, and the next only has to close stdin at another moment. */
const LONGEST_REPEATED_WAIT_MS = 10_000;
const PROMPT_MS = 500;

/** Whether follow-up runs could say more than the capture does. A live handshake that has waited long counts. */
export function needsExperiments(analysis: Analysis): boolean {
  return analysis.lifetime.events('experiment').length === 0 && findSilence(analysis) !== undefined;
}

/** When the first run showed a sign of life, other than a reply that the end of stdin brought out. */
function startUpMs({ session, output, lifetime }: Analysis): number {
  const signs = [session.attempts[0]?.exchange.reply?.timeUs, output.lines()[0]?.timeUs];
  return (
    Math.max(0, ...signs.filter((timeUs) => timeUs !== undefined).filter((timeUs) => timeUs < lifetime.waitedUntilUs)) /
    1000
  );
}

function longerWaitMs({ waitedMs, repliedMs }: Silence, limitMs: number, isLive: boolean): number {
  if (repliedMs !== undefined && repliedMs - waitedMs > PROMPT_MS) return repliedMs + PATIENCE_MS;
  return isLive || waitedMs > LONGEST_REPEATED_WAIT_MS ? limitMs : Math.max(limitMs, waitedMs + PATIENCE_MS);
}

/** A slow reply can come just after stdin closes by chance. That is ruled out before the server is blamed. */
async function waitLonger(setup: Setup, followed: FollowedCapture): Promise<Tried<Experiment>> {
  const tried = await tryWaiting(setup, longerWaitMs(setup.silence, setup.limitMs, followed.isLive));
  const { outcome, afterMs } = tried.value;
  const { waitedMs, repliedMs } = findSilence(followed.analysis) ?? setup.silence;
  const isProven = repliedMs !== undefined || waitedMs > afterMs + GRACE_MS;
  return outcome !== 'answered-at-eof' || isProven ? tried : tryWaiting(setup, afterMs + GRACE_MS);
}

function announcementOf({ isExitOnProbe, repliedMs }: Silence): string {
  if (isExitOnProbe) return 'The server left on `server/discover`. Starting it again to try `initialize`.';
  if (repliedMs !== undefined)
    return 'The reply came after stdin closed. Starting the server again to see if it is only slow.';
  return 'Nothing answered. Starting the server again to try a longer wait, `Content-Length` headers and the other handshake.';
}

/** Finds out on fresh processes why the handshake went unanswered, and adds that as evidence. It never calls a tool. */
export async function explainSilence(
  followed: FollowedCapture,
  spec: LaunchSpec,
  { onRerun, signal }: FollowUpOptions = {},
): Promise<void> {
  const silence = findSilence(followed.analysis);
  if (!silence || signal?.aborted) return;
  onRerun?.(announcementOf(silence));

  const controller = new AbortController();
  const limitMs = startUpMs(followed.analysis) + PATIENCE_MS;
  const setup = { spec, silence, limitMs, signal: AbortSignal.any([controller.signal, ...(signal ? [signal] : [])]) };
  // Once the same request has been answered, whatever the variations find is no explanation.
  const control = async (): Promise<Tried<Experiment>> => {
    const tried = await waitLonger(setup, followed);
    if (tried.value.outcome !== 'silent') controller.abort();
    return tried;
  };
  const variations = [() => tryContentLength(setup), () => tryOtherEra(setup)];
  const isMute = silence.repliedMs === undefined;
  const trials = silence.isExitOnProbe ? [() => tryOtherEra(setup)] : [control, ...(isMute ? variations : [])];
  const experiments = await sideBySide(spec, trials);

  if (signal?.aborted) return;
  for (const experiment of controller.signal.aborted ? experiments.slice(0, 1) : experiments) {
    followed.addEvidence(experiment);
  }
}
