import { clientReactions } from '../advice/clients.ts';
import { guessLanguage } from '../advice/guess-language.ts';
import { SPEC } from '../advice/spec.ts';
import { askedAt, type Exchange } from '../protocol/exchange.ts';
import { awaitedRequest, experiment, hasWaited } from '../protocol/silence.ts';
import type { Draft, Evidence, Facts, Rule } from '../report/rule.ts';
import { nameOf, sentences } from '../report/wording.ts';

const SHORTEST_WAIT_MS = 1000;
/** How soon after stdin closes a reply must come to have been released by it. A server that has flushed before gets less doubt. */
const RELEASE_US = { first: 400e3, later: 60e3 };

function draftFor(facts: Facts, exchange: Exchange, at: Evidence): Draft {
  const language = guessLanguage(facts);
  return {
    at,
    exchange,
    message: `The reply to ${nameOf(exchange)} appears only when stdin closes, so it sits in a buffer. A host keeps stdin open, and waits for ever.`,
    fix: sentences(
      `Flush stdout after every message${language?.flushes ? `: \`${language.flushes}\`` : ''}.`,
      language?.name === 'Python' && '`PYTHONUNBUFFERED=1` does it too.',
      'Also read stdin line by line, not to its end, and pipe the output through nothing that buffers.',
    ),
    clients: clientReactions('no-reply'),
    explainsSilence: true,
  };
}

export const unflushedOutput: Rule = {
  id: 'unflushed-output',
  severity: 'error',
  stage: 'Framing',
  explanation: {
    symptom: 'It works in a terminal, and times out in a host.',
    cause:
      'Most languages buffer stdout when it is a pipe, so the reply leaves only when the process ends. Reading stdin to its end looks the same.',
    fix: 'Flush after every message, and read line by line.',
    spec: SPEC.stdio,
  },
  create(facts) {
    const { lifetime, exchanges } = facts;
    let hasFlushed = false;
    let released: { exchange: Exchange; at: Evidence } | undefined;
    return {
      message(message) {
        const { exchange, frame } = message;
        if (frame.line.stream !== 'stdout' || !exchange?.reply) return;
        const sinceCloseUs = exchange.reply.timeUs - (lifetime.stdinClosedUs ?? Infinity);
        if (sinceCloseUs < 0) hasFlushed = true;
        else if (sinceCloseUs < RELEASE_US[hasFlushed ? 'later' : 'first']) {
          const wasLoggedEarlier = !hasFlushed && exchange.earlierDamage === 'message-on-stderr';
          if (wasLoggedEarlier || hasWaited(facts, exchange, SHORTEST_WAIT_MS)) released ??= { exchange, at: frame };
        }
      },
      conclude() {
        const outcome = experiment(facts, 'wait')?.outcome;
        if (outcome === 'answered' && released?.exchange.earlierDamage === undefined) return [];
        if (released) return [draftFor(facts, released.exchange, released.at)];
        const exchange = awaitedRequest(facts) ?? exchanges.lastAnswered;
        if (outcome !== 'answered-at-eof' || hasFlushed || !exchange) return [];
        return [draftFor(facts, exchange, exchange.reply?.place ?? askedAt(exchange))];
      },
    };
  },
};
