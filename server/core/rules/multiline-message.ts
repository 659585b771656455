import { clientReactions } from '../advice/clients.ts';
import { stopGap, withSendingCode } from '../advice/fixes.ts';
import { SPEC } from '../advice/spec.ts';
import { damagedMessage, readersOf, wordFaults } from '../report/fault-rule.ts';
import type { Rule } from '../report/rule.ts';
import { sentences, where } from '../report/wording.ts';

export const multilineMessage: Rule = {
  id: 'multiline-message',
  severity: 'error',
  stage: 'Framing',
  explanation: {
    symptom: 'The host logs one JSON error for each line, then times out.',
    cause:
      'A message is pretty-printed, or one of its strings holds a raw line break. Clients read one message a line.',
    fix: 'Serialise with a JSON library and no indentation.',
    spec: SPEC.stdio,
  },
  create: (facts) =>
    wordFaults(facts, 'multiline-message', 'Make the client write each message on one line.', ({ first }) => {
      if (first.detail === 'wrapped') {
        return {
          message: `From ${where(first.line)}, ${damagedMessage(facts, first)} is broken every ${first.line.text.length} characters, as a terminal wraps long lines. Each line is parsed by itself, so ${readersOf(first)} never see it.`,
          fix: 'Write messages straight to stdout, not through a terminal or a console formatter such as `rich.print` or `Out-Host`.',
          clients: clientReactions('not-json', true),
        };
      }
      const isInString = first.detail === 'inside-string';
      const how = isInString ? 'has a raw line break inside a string' : 'is pretty-printed over several lines';
      const remedy = isInString
        ? 'Let a JSON library escape the text'
        : 'Write each message on one line, with no indentation';
      return {
        message: `From ${where(first.line)}, ${damagedMessage(facts, first)} ${how}. Each line is parsed by itself, so ${readersOf(first)} never see it.`,
        fix: sentences(withSendingCode(facts, remedy), stopGap(facts, 'multiline-message')),
        clients: isInString ? clientReactions('not-json', true) : clientReactions('pretty-printed'),
      };
    }),
};
