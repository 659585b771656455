import { clientReactions } from '../advice/clients.ts';
import { stopGap, withSendingCode } from '../advice/fixes.ts';
import { SPEC } from '../advice/spec.ts';
import { damagedMessage, readersOf, wordFaults } from '../report/fault-rule.ts';
import type { Rule } from '../report/rule.ts';
import { sentences, where } from '../report/wording.ts';

export const concatenatedMessages: Rule = {
  id: 'concatenated-messages',
  severity: 'error',
  stage: 'Framing',
  explanation: {
    symptom: 'A request times out, and the host may log `Unexpected non-whitespace character after JSON`.',
    cause: 'Two messages share a line: one was written without its newline, or two threads wrote at once.',
    fix: 'Write each message and its newline in one call, through one writer.',
    spec: SPEC.stdio,
  },
  create: (facts) =>
    wordFaults(facts, 'concatenated-messages', 'Make the client end every message with a newline.', ({ first }) => ({
      message: `On ${where(first.line)}, ${damagedMessage(facts, first)} shares its line with another message, so ${readersOf(first)} read neither.`,
      fix: sentences(
        withSendingCode(facts, 'Write every message, notifications too, together with its newline in one call'),
        stopGap(facts, 'concatenated-messages'),
      ),
      clients: clientReactions('text-after'),
    })),
};
