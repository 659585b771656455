import type { Analysis } from '../../core/analysis.ts';
import type { Exchange } from '../../core/protocol/exchange.ts';
import type { Era } from '../../core/protocol/methods.ts';

const LONG_WAIT_US = 3e6;
/** The findings that name a symptom, or a cause that one run cannot prove. */
const UNPROVEN = new Set(['unanswered-request', 'unflushed-output', 'slow-start', 'probe-mishandled']);

/** A handshake that got no reply while stdin was open. */
export interface Silence {
  era: Era;
  /** The server left on `server/discover`. */
  isExitOnProbe?: boolean;
  /** How long it went unanswered with stdin open. */
  waitedMs: number;
  /** When the reply came after all, counted from the request. */
  repliedMs?: number;
}

function handshakeSilence({ lifetime, waiting }: Analysis, era: Era, exchange: Exchange): Silence | undefined {
  const { reply, sentUs } = exchange;
  const waitedUs = lifetime.waitedUntilUs - sentUs;
  const waitedMs = waitedUs / 1000;
  if (reply) {
    const isAfterEof = reply.timeUs >= (lifetime.stdinClosedUs ?? Infinity);
    return isAfterEof ? { era, waitedMs, repliedMs: (reply.timeUs - sentUs) / 1000 } : undefined;
  }
  const isLong = waiting.hasTimedOut(exchange) || (!lifetime.isOver && waitedUs >= LONG_WAIT_US);
  return isLong ? { era, waitedMs } : undefined;
}

/** The silence that follow-up runs could explain, if the capture has one and does not explain it itself. */
export function findSilence(analysis: Analysis): Silence | undefined {
  const { lifetime, session } = analysis;
  const attempt = session.attempts.at(-1);
  if (!attempt || lifetime.spawnFailure || lifetime.gapUs !== undefined) return undefined;
  const { era, exchange } = attempt;
  if (lifetime.exit && !lifetime.wasAskedToStop && exchange.method === 'server/discover' && !exchange.reply) {
    return { era, isExitOnProbe: true, waitedMs: (lifetime.exit.t - exchange.sentUs) / 1000 };
  }

  const roots = analysis.report().findings.filter(({ causedBy }) => causedBy === undefined);
  if (roots.some(({ rule, isBlocking }) => isBlocking && !UNPROVEN.has(rule))) return undefined;
  return handshakeSilence(analysis, era, exchange);
}
