import { clientReactions } from '../advice/clients.ts';
import { SPEC } from '../advice/spec.ts';
import { errorOf, type Message, otherSide } from '../protocol/message.ts';
import { ERROR_CODE } from '../protocol/methods.ts';
import { findingId } from '../report/fault-log.ts';
import type { Facts, Rule, Wording } from '../report/rule.ts';
import { quote, where } from '../report/wording.ts';
import { asString } from '../text/json.ts';

function describe(reply: Message, { exchanges }: Facts): Wording {
  const { anomaly, sender, id, frame } = reply;
  const start = `On ${where(frame.line)}, the ${sender}`;
  const clients =
    sender === 'server' ? clientReactions(id === undefined ? 'other-json' : 'unknown-id', id === undefined) : undefined;
  if (anomaly === 'answers-notification') {
    return {
      message: `${start} replied to the notification ${quote(exchanges[otherSide(sender)].lastNotification ?? '')}. A notification has no \`id\`, and gets no reply.`,
      fix: `Make the ${sender} stay silent when a message has no \`id\`, even if it does not know the method.`,
      clients,
    };
  }
  if (anomaly === 'second-reply') {
    return {
      message: `${start} replied a second time to the request with id ${quote(String(id))}.`,
      fix: 'Reply once. Look for a handler that goes on after it has sent an error, or for two transports on one stdin.',
      clients,
    };
  }
  const { code, message } = errorOf(reply) ?? {};
  const error = asString(message);
  return {
    message: `${start} sent a reply ${id === undefined ? 'with no id' : `with the id ${quote(String(id))}`}, which fits no request${error === undefined ? '' : `: ${quote(error)}`}.`,
    fix:
      code === ERROR_CODE.parse
        ? `The ${sender} failed to parse valid input. Make it collect bytes up to each newline and parse them as UTF-8: one read may hold half a message, or two.`
        : 'Copy the `id` from the request that is being answered, and send no reply unasked.',
    clients,
  };
}

export const unexpectedResponse: Rule = {
  id: 'unexpected-response',
  severity: 'error',
  stage: 'Framing',
  explanation: {
    symptom: 'The host logs `Received a response for an unknown message ID` or a validation error, or disconnects.',
    cause: 'A reply answers a notification, an `id` that was never sent, or a request that already had one.',
    fix: 'Reply once to each message that has an `id`, and never to one without.',
    spec: SPEC.jsonRpc,
  },
  create: (facts) => ({
    message(message) {
      const { anomaly } = message;
      const isUnexpected = anomaly === 'answers-notification' || anomaly === 'second-reply' || anomaly === 'unknown-id';
      if (isUnexpected && facts.lifetime.gapUs === undefined)
        facts.report(message.frame, () => ({
          ...describe(message, facts),
          // An error with no id is a fair answer to a header.
          causedBy: message.id === undefined ? findingId('content-length-framing', 'stdin') : undefined,
        }));
    },
  }),
};
