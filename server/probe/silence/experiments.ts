import type { EventOf } from '../../core/capture/events.ts';
import type { Era } from '../../core/protocol/methods.ts';
import type { LaunchSpec } from '../../process/launch-spec.ts';
import { GRACE_MS } from '../../process/server-process.ts';
import { type Client, withHeader } from '../client.ts';
import type { Silence } from './find-silence.ts';
import { handshakeRequest, shakeHands } from '../handshake.ts';
import { hasCrashed, type Tried } from '../side-by-side.ts';
import { withTrial } from '../trial.ts';
import type { Outcome } from '../waits.ts';

export type Experiment = EventOf<'experiment'>;
type Result = Pick<Experiment, 'outcome' | 'afterMs'>;

export interface Setup {
  spec: LaunchSpec;
  silence: Silence;
  /** How long a fresh process gets to start and answer. */
  limitMs: number;
  signal: AbortSignal;
}

async function tryOnce(
  trial: Experiment['trial'],
  { spec, signal }: Setup,
  attempt: (client: Client) => Promise<Result>,
): Promise<Tried<Experiment>> {
  return withTrial(spec, { signal }, async (client, run) => {
    const { outcome, afterMs } = await attempt(client);
    return {
      value: { event: 'experiment', trial, outcome, afterMs: Math.round(afterMs) },
      hasCrashed: hasCrashed(run),
    };
  });
}

/** A complaint about unreadable input has no id, and is no answer. */
function judge({ run }: Client, outcome: Outcome | undefined): Result {
  const isAnswer = outcome !== undefined && 'reply' in outcome && outcome.reply.id !== undefined;
  const afterMs = (run.nowUs - (outcome?.exchange?.sentUs ?? 0)) / 1000;
  if (!isAnswer) return { outcome: 'silent', afterMs };
  return { outcome: run.analysis.lifetime.stdinClosedUs === undefined ? 'answered' : 'answered-at-eof', afterMs };
}

/** Sends the same handshake again, waits, and then closes stdin, which makes a server flush. */
export function tryWaiting(setup: Setup, waitMs: number): Promise<Tried<Experiment>> {
  return tryOnce('wait', setup, async (client) => {
    const request = handshakeRequest(client, setup.silence.era);
    const closing = setTimeout(() => client.run.closeStdin(), waitMs);
    const outcome = await client.ask(request, { timeoutMs: waitMs + GRACE_MS });
    clearTimeout(closing);
    return judge(client, outcome);
  });
}

export function tryContentLength(setup: Setup): Promise<Tried<Experiment>> {
  return tryOnce('content-length', setup, async (client) => {
    const request = JSON.stringify(handshakeRequest(client, setup.silence.era));
    const [outcome] = await client.send(withHeader(request), { timeoutMs: setup.limitMs });
    return judge(client, outcome);
  });
}

/** It counts as answered only if a session opens. */
export function tryOtherEra(setup: Setup): Promise<Tried<Experiment>> {
  const other: Era = setup.silence.era === 'legacy' ? 'modern' : 'legacy';
  return tryOnce('other-era', setup, async (client) => {
    const isOpen = await shakeHands(client, other, { timeoutMs: setup.limitMs });
    return { outcome: isOpen ? 'answered' : 'silent', afterMs: client.run.nowUs / 1000 };
  });
}
