import { clientReactions } from '../advice/clients.ts';
import { logToStderr } from '../advice/fixes.ts';
import { SPEC } from '../advice/spec.ts';
import { textOf } from '../framing/line.ts';
import { findingId } from '../report/fault-log.ts';
import { damagedMessage, readersOf, wordFaults } from '../report/fault-rule.ts';
import type { Rule } from '../report/rule.ts';
import { quote, sentences, where } from '../report/wording.ts';

const ONE_WRITER = 'Write each message in one call, through one writer, with a lock if there are threads.';

export const interleavedMessage: Rule = {
  id: 'interleaved-message',
  severity: 'error',
  stage: 'Framing',
  explanation: {
    symptom: 'A request times out now and then, mostly one with a large reply.',
    cause: 'Another thread or a child process wrote to stdout while a message was being written.',
    fix: 'Send logs and the output of child processes to stderr, and write messages through one writer.',
    spec: SPEC.stdio,
  },
  create: (facts) =>
    wordFaults(facts, 'interleaved-message', `Fix the client. ${ONE_WRITER}`, ({ first }) => {
      const { stream, text } = first.line;
      // A break within a string looks like the end of a log line, unless another message broke at the same width.
      const broken = first.detail === 'inside-string' ? facts.faults.group('multiline-message', stream) : undefined;
      const isWrapped = broken?.first.line.text.length === text.length;
      const intruder = textOf(first);
      const isMessage = intruder.includes('"jsonrpc"');
      const subject = isMessage ? 'another message' : `other output (${quote(intruder)})`;
      return {
        message: `On ${where(first.line)}, ${subject} landed inside ${damagedMessage(facts, first)}, so ${readersOf(first)} cannot read it.`,
        fix: sentences(
          !isMessage && logToStderr(facts, 'interleaved-message'),
          !isMessage && 'Do not let a child process inherit stdout.',
          ONE_WRITER,
        ),
        clients: clientReactions('not-json', true),
        causedBy: isWrapped ? findingId('multiline-message', stream) : undefined,
      };
    }),
};
