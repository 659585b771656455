import { clientReactions } from '../advice/clients.ts';
import { stopGap } from '../advice/fixes.ts';
import { SPEC } from '../advice/spec.ts';
import { findingId } from '../report/fault-log.ts';
import { neighbouringKind, readersOf, wordFaults } from '../report/fault-rule.ts';
import type { Rule } from '../report/rule.ts';
import { plural, sentences, where } from '../report/wording.ts';

export const blankLine: Rule = {
  id: 'blank-line',
  severity: 'error',
  stage: 'Clean stdout',
  explanation: {
    symptom: 'The host logs `Unexpected end of JSON input`.',
    cause: 'An empty line is on stdout: an empty print call, or a newline added to a call that adds its own.',
    fix: 'End each message with exactly one newline, and print nothing else.',
    spec: SPEC.stdio,
  },
  create: (facts) =>
    wordFaults(
      facts,
      'blank-line',
      'Make the client end each message with exactly one newline.',
      ({ first, count }) => {
        const text = neighbouringKind(facts, first, ['stray-text', 'stray-json', 'glued-text']);
        return {
          message: sentences(
            `${where(first.line)} is blank.`,
            count > 1 && `There are ${plural(count, 'such line')}.`,
            `Several ${readersOf(first)} parse it as a message and report an error.`,
          ),
          fix: sentences(
            'End each message with exactly one newline: a print call usually adds its own. Send any empty print to stderr.',
            stopGap(facts, 'blank-line'),
          ),
          clients: clientReactions('blank-line'),
          causedBy: text && findingId(text, first.line.stream),
        };
      },
    ),
};
