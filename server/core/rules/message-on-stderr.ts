import { clientReactions } from '../advice/clients.ts';
import { withSendingCode } from '../advice/fixes.ts';
import { SPEC } from '../advice/spec.ts';
import type { Frame } from '../framing/frame.ts';
import type { Exchange } from '../protocol/exchange.ts';
import type { Rule } from '../report/rule.ts';
import { nameOf } from '../report/wording.ts';

export const messageOnStderr: Rule = {
  id: 'message-on-stderr',
  severity: 'error',
  stage: 'Framing',
  explanation: {
    symptom: 'A request times out, yet its reply is in the host’s log.',
    cause:
      'The reply went to stderr and never to stdout, often because all of stdout was redirected to stop stray logs.',
    fix: 'Redirect only the logs, and give the transport the real stdout.',
    spec: SPEC.stdio,
  },
  create(facts) {
    const misdirected = new Map<Exchange, Frame>();
    return {
      message({ exchange, frame }) {
        if (!exchange?.reply) return;
        if (frame.line.stream === 'stderr') misdirected.set(exchange, frame);
        else if (misdirected.size > 0) misdirected.delete(exchange);
      },
      conclude() {
        const [first] = misdirected;
        if (!first) return [];
        const [exchange, at] = first;
        return [
          {
            at,
            exchange,
            count: misdirected.size,
            message: `The reply to ${nameOf(exchange)} went to stderr and never to stdout, so clients never see it, and hang.`,
            fix: withSendingCode(facts, 'Send only logs to stderr, and write messages to the real stdout'),
            clients: clientReactions('no-reply'),
          },
        ];
      },
    };
  },
};
