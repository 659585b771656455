import { clientReactions } from '../advice/clients.ts';
import { guessLanguage } from '../advice/guess-language.ts';
import { SPEC } from '../advice/spec.ts';
import { placeOf } from '../framing/line.ts';
import { awaitedRequest } from '../protocol/silence.ts';
import { wordFaults } from '../report/fault-rule.ts';
import type { Rule } from '../report/rule.ts';
import { nameOf, plural, where } from '../report/wording.ts';

/** A message that began this shortly before a signal was cut by the signal. */
const CUT_BY_SIGNAL_US = 1e6;

export const truncatedMessage: Rule = {
  id: 'truncated-message',
  severity: 'error',
  stage: 'Framing',
  explanation: {
    symptom: 'A request with a large reply ends in `Connection closed` or a time-out.',
    cause:
      'The stream ends inside a message. The process left before its output had drained, or wrote only part of it.',
    fix: 'Let the write finish before exiting, and repeat a partial write until every byte is out.',
    spec: SPEC.stdio,
  },
  create: (facts) =>
    wordFaults(
      facts,
      'truncated-message',
      'Make the client finish its last write before it closes stdin.',
      ({ first }, earlier) => {
        const { gapUs, signalledUs = Infinity } = facts.lifetime;
        if (gapUs !== undefined || signalledUs - first.line.timeUs < CUT_BY_SIGNAL_US) return undefined;
        const isServer = first.line.stream === 'stdout';
        const exchange = isServer ? awaitedRequest(facts) : undefined;
        const language = guessLanguage(facts);
        const beforeExit =
          language?.name === 'JavaScript'
            ? '`process.exit()` drops output that is still queued. Set `process.exitCode` and let the process end by itself.'
            : `Flush stdout before the process exits${language?.flushes ? `: \`${language.flushes}\`` : ''}.`;
        return {
          message: `${where(first.line)} stops in the middle of a message, after ${plural(placeOf(first).length, 'byte')}${exchange ? `, while ${nameOf(exchange)} was waiting for its reply` : ''}.`,
          fix: `${beforeExit} If the server writes to the descriptor itself, repeat the write until every byte is out.`,
          clients: clientReactions('closed', true),
          exchange,
          explainsSilence: exchange !== undefined,
          causedBy: isServer && earlier.has('crashed') && !facts.lifetime.wasAskedToStop ? 'crashed' : undefined,
        };
      },
    ),
};
