import { SPEC } from '../advice/spec.ts';
import { askedAt } from '../protocol/exchange.ts';
import { handshakeFailure } from '../protocol/handshake-failure.ts';
import type { Rule, Wording } from '../report/rule.ts';
import type { Era } from '../protocol/methods.ts';

const BY_CLIENT_ERA: Record<Era, Wording> = {
  legacy: {
    message:
      'The client opens with `initialize`, but the server speaks only revision 2026-07-28, which replaced it with `server/discover`.',
    fix: 'Let the server serve both eras (`legacy: "serve"` in the TypeScript SDK’s `serveStdio`), or use a host that speaks 2026-07-28.',
  },
  modern: {
    message:
      'The client speaks only revision 2026-07-28, with `server/discover`, but the server knows only the older `initialize`.',
    fix: 'Upgrade the server’s SDK to one that speaks 2026-07-28, or let the client fall back to `initialize`.',
  },
};

/** The TypeScript SDK probes on a process of its own, and then starts another for the session. */
const SEPARATE_PROBE_ID = '"server-discover-probe-';
const ONLY_A_PROBE: Wording = {
  message:
    'This process only received a `server/discover` probe, and refused it, as a server of the `initialize` era does.',
  fix: 'Look at the next capture, where the host falls back to `initialize`. If there is none, the host is pinned to 2026-07-28.',
};

export const eraMismatch: Rule = {
  id: 'era-mismatch',
  severity: 'error',
  stage: 'Handshake',
  explanation: {
    symptom: 'The first request fails with `Unsupported protocol version` or `Method not found`, on a clean stdout.',
    cause:
      'One side speaks only `initialize` (up to revision 2025-11-25), and the other only `server/discover` (2026-07-28).',
    fix: 'Serve both eras, or let the client fall back.',
    spec: SPEC.modern,
  },
  create: (facts) => ({
    conclude() {
      const failure = handshakeFailure(facts);
      if (failure?.kind !== 'era') return [];
      const { era, exchange, reply } = failure.attempt;
      const at = reply?.frame ?? askedAt(exchange);
      if (String(exchange.id).startsWith(SEPARATE_PROBE_ID))
        return [{ at, exchange, ...ONLY_A_PROBE, severity: 'info' }];
      return [{ at, exchange, ...BY_CLIENT_ERA[era], explainsSilence: true }];
    },
  }),
};
