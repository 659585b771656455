import { SPEC } from '../advice/spec.ts';
import { SETTLE_MS } from '../capture/format.ts';
import { awaitedRequest } from '../protocol/silence.ts';
import type { Rule } from '../report/rule.ts';
import { duration, nameOf } from '../report/wording.ts';

export const stdinClosedEarly: Rule = {
  id: 'stdin-closed-early',
  severity: 'error',
  stage: 'Process',
  explanation: {
    symptom: '`echo … | server` prints nothing.',
    cause: 'The client closed stdin before its replies came. That asks a server to stop, and this one did.',
    fix: 'Keep stdin open until every reply has arrived.',
    spec: SPEC.lifecycle,
  },
  create: (facts) => ({
    conclude({ silenceCause }) {
      const { lifetime, exchanges, waiting } = facts;
      const { stdinClosedUs } = lifetime;
      const exchange = awaitedRequest(facts);
      if (stdinClosedUs === undefined || !lifetime.exit || !exchange || silenceCause) return [];
      if (lifetime.gapUs !== undefined || waiting.hasTimedOut(exchange) || exchange.requestFate.damage) return [];
      // A call that is in flight when a working session shuts down is no fault.
      const neverWaited = exchange.sentUs < (exchanges.firstAnswered?.reply?.timeUs ?? Infinity);
      const waitedUs = Math.max(0, stdinClosedUs - exchange.sentUs);
      if (!neverWaited && (waitedUs > SETTLE_MS * 1000 || lifetime.signalledUs !== undefined)) return [];
      return [
        {
          at: lifetime.events('end').find(({ of }) => of === 'stdin') ?? lifetime.exit,
          exchange,
          message: `The client closed stdin ${duration(waitedUs)} after sending ${nameOf(exchange)}, and the server left without answering.`,
          fix: 'Keep stdin open until the reply has come: closing it asks the server to stop. In a shell, write `(cat requests.jsonl; sleep 5) | server`.',
          explainsSilence: true,
        },
      ];
    },
  }),
};
