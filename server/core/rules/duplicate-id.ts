import { SPEC } from '../advice/spec.ts';
import { fieldLocator } from '../report/field-locator.ts';
import type { Rule } from '../report/rule.ts';
import { nameOf, quote } from '../report/wording.ts';

export const duplicateId: Rule = {
  id: 'duplicate-id',
  severity: 'error',
  stage: 'Framing',
  explanation: {
    symptom: 'A reply goes to the wrong request, or one request never ends.',
    cause:
      'One side used an `id` twice. Before revision 2026-07-28 an `id` is never reused; from it, and in plain JSON-RPC, only while its request is open.',
    fix: 'Take each `id` from a counter.',
    spec: SPEC.messages,
  },
  create({ session, report }) {
    const locate = fieldLocator();
    return {
      message({ anomaly, exchange, frame, sender }) {
        const isWrong = anomaly === 'open-id' || (anomaly === 'reused-id' && session.era === 'legacy');
        if (!isWrong || !exchange) return;
        report(locate(frame, ['id']), () => ({
          exchange,
          message: `The ${sender} gave ${nameOf(exchange)} the id ${quote(String(exchange.id))}, which ${anomaly === 'open-id' ? 'another of its requests is still using' : 'it had already used in this session'}.`,
          fix: `Make the ${sender} take the \`id\` of each request from a counter.`,
        }));
      },
    };
  },
};
