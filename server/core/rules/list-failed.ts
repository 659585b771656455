import { SPEC } from '../advice/spec.ts';
import { errorOf } from '../protocol/message.ts';
import { ERROR_CODE, LISTS } from '../protocol/methods.ts';
import type { Rule } from '../report/rule.ts';
import { nameOf, quote } from '../report/wording.ts';
import { asString } from '../text/json.ts';

export const listFailed: Rule = {
  id: 'list-failed',
  severity: 'error',
  stage: 'Lists',
  explanation: {
    symptom: 'The server connects, but shows no tools.',
    cause:
      'It declares a capability, and answers the request for its list with an error. For resources and prompts this is only noted, because hosts go on without them.',
    fix: 'Fix what the error names, or register a handler for the list.',
    spec: SPEC.tools,
  },
  create: ({ session, exchanges, report }) => ({
    message(reply) {
      const { kind, exchange, frame, problem } = reply;
      const list = kind === 'error' && !problem ? LISTS.find(({ method }) => method === exchange?.method) : undefined;
      // Templates are optional, and a list that once worked has only been asked for wrongly, as with a stale cursor.
      if (!exchange || !list || list.key === 'resourceTemplates' || session.lists[list.key]) return;
      if (!session.serverCapabilities?.[list.capability]) return;
      if (session.era === 'legacy' && !exchanges.hasSent('client', 'notifications/initialized')) return;
      const { code, message } = errorOf(reply) ?? {};
      const describe = () => ({
        exchange,
        severity: list.key === 'tools' ? ('error' as const) : ('info' as const),
        message: `The server declares \`${list.capability}\`, but answers ${nameOf(exchange)} with the error ${quote(asString(message) ?? '', 240)}, so hosts show none.`,
        fix:
          code === ERROR_CODE.methodNotFound
            ? `Register a handler for \`${list.method}\`, or do not declare \`${list.capability}\`.`
            : 'Fix what that error names; stderr may say more.',
      });
      report(frame, describe, list.key);
    },
  }),
};
