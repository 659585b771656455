import { clientReactions } from '../advice/clients.ts';
import { SPEC } from '../advice/spec.ts';
import type { Exchange } from '../protocol/exchange.ts';
import type { Message } from '../protocol/message.ts';
import { isHandshakeMethod } from '../protocol/methods.ts';
import { blameClient } from '../report/fault-rule.ts';
import { fieldLocator } from '../report/field-locator.ts';
import type { Rule, Wording } from '../report/rule.ts';
import { quote, subjectOf } from '../report/wording.ts';

const COPY_THE_ID = 'Copy the request’s `id` into the reply unchanged';

function describe(message: Message, exchange: Exchange): Wording {
  const { id, kind, body } = message;
  const asked = quote(String(exchange.id));
  if (id === undefined) {
    return {
      message: `${subjectOf(message)} has ${'id' in body ? 'a null `id`' : 'no `id`'}, where the request had ${asked}, so it cannot be matched.`,
      fix: `${COPY_THE_ID}, in errors too. An \`id\` of 0 is a real one, so do not test it for truth.`,
      clients: clientReactions(kind === 'error' ? 'null-id-error' : 'null-id-result', !('id' in body)),
    };
  }
  const isString = String(id).startsWith('"');
  const isRetyped = isString !== String(exchange.id).startsWith('"');
  return {
    message: `${subjectOf(message)} has the id ${quote(String(id))}, where the request had ${asked}: it was ${isRetyped ? `turned into a ${isString ? 'string' : 'number'}` : 'rounded or rewritten'}.`,
    fix: `${COPY_THE_ID}. It may be a string or an integer of any size, so keep it as raw JSON.`,
    clients: isRetyped && isString ? clientReactions('id-as-string') : undefined,
  };
}

export const idMismatch: Rule = {
  id: 'id-mismatch',
  severity: 'error',
  stage: 'Framing',
  explanation: {
    symptom: 'One host works, and another times out on every request.',
    cause: 'The reply’s `id` is not the request’s as written: it was retyped, rounded or dropped.',
    fix: `${COPY_THE_ID}.`,
    spec: SPEC.messages,
  },
  create({ report }) {
    const locate = fieldLocator();
    return {
      message(message) {
        const { anomaly, exchange, frame, sender } = message;
        if (anomaly !== 'changed-id' || !exchange) return;
        report(locate(frame, ['id']), () => {
          // A server that cannot start often says so in an error with no id, before it has read anything.
          const isRefusal = message.kind === 'error' && message.id === undefined && isHandshakeMethod(exchange.method);
          const draft = {
            ...describe(message, exchange),
            exchange,
            causedBy: isRefusal ? 'handshake-rejected' : undefined,
          };
          return sender === 'client' ? blameClient(draft, draft.fix) : draft;
        });
      },
    };
  },
};
