import { SPEC } from '../advice/spec.ts';
import { askedAt } from '../protocol/exchange.ts';
import { experiment } from '../protocol/silence.ts';
import type { Rule } from '../report/rule.ts';

export const probeMishandled: Rule = {
  id: 'probe-mishandled',
  severity: 'warning',
  stage: 'Handshake',
  explanation: {
    symptom: 'Newer hosts take 10 s or more to connect, or fail, while older ones work.',
    cause: 'Hosts that speak both eras try `server/discover` first. This server ignores it, or exits on it.',
    fix: 'Answer every unknown method with the error -32601, also before `initialize`.',
    spec: SPEC.modern,
  },
  create: (facts) => ({
    conclude(earlier) {
      const { session, lifetime } = facts;
      const probe = session.attempts.find(
        ({ exchange, reply }) => exchange.method === 'server/discover' && !reply,
      )?.exchange;
      if (!probe || earlier.has('era-mismatch')) return [];
      const hasFallenBack = session.era === 'legacy' && session.hasFallenBack(probe);
      if (!hasFallenBack && experiment(facts, 'other-era')?.outcome !== 'answered') return [];
      const hasExited = !hasFallenBack && lifetime.exit !== undefined && !lifetime.wasAskedToStop;
      return [
        {
          at: askedAt(probe),
          exchange: probe,
          message: hasExited
            ? 'The server exits on the `server/discover` probe, though it answers `initialize`. Clients that probe on the same process, such as the Python, Go and Vercel AI SDKs, fail to connect.'
            : 'The server ignores the `server/discover` probe, though it answers `initialize`. Codex and the Python SDK stall for 10 s before they fall back, and the Go SDK waits with no limit.',
          fix: 'Answer every unknown method with the error -32601, also before `initialize`, and keep running.',
          explainsSilence: hasExited,
        },
      ];
    },
  }),
};
