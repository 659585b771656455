import { clientReactions } from '../advice/clients.ts';
import { withSendingCode } from '../advice/fixes.ts';
import { SPEC } from '../advice/spec.ts';
import { findingId } from '../report/fault-log.ts';
import { damagedMessage, wordFaults } from '../report/fault-rule.ts';
import type { Rule } from '../report/rule.ts';
import { where } from '../report/wording.ts';

export const missingNewline: Rule = {
  id: 'missing-newline',
  severity: 'error',
  stage: 'Framing',
  explanation: {
    symptom: 'The host waits until it times out, and logs nothing. In a terminal the reply looks right.',
    cause: 'A whole message was written with no newline after it, and clients wait for the end of the line.',
    fix: 'End every message with a newline.',
    spec: SPEC.stdio,
  },
  create: (facts) =>
    wordFaults(facts, 'missing-newline', 'Make the client end every message with a newline.', ({ first }, earlier) => {
      const glue = findingId('glued-text', first.line.stream);
      const isOnGluedLine =
        earlier.has(glue) && facts.faults.group('glued-text', first.line.stream)?.first.line.row === first.line.row;
      return {
        message: `On ${where(first.line)}, ${damagedMessage(facts, first)} is whole but has no newline after it, so its reader waits for ever.`,
        fix: withSendingCode(facts, 'End every message with a newline'),
        clients: clientReactions('no-newline'),
        causedBy: isOnGluedLine ? glue : undefined,
      };
    }),
};
