import { clientReactions } from '../advice/clients.ts';
import { isTerminalControl, logToStderr, stopGap, withSendingCode } from '../advice/fixes.ts';
import { SPEC } from '../advice/spec.ts';
import { writerOf } from '../advice/writers.ts';
import { textOf } from '../framing/line.ts';
import { damagedMessage, leftRequestOpen, readersOf, victimOf, wordFaults } from '../report/fault-rule.ts';
import type { Facts, Rule } from '../report/rule.ts';
import { quote, sentences } from '../report/wording.ts';

const START_OF_MESSAGE = /^\{\s*"(?:jsonrpc|result)"/;
const WRITTEN_NEWLINE = /^(?:\\r)?\\n$|^\/n$/;
/** These are no logs. They come with the way in which the message itself was written. */
const WRAPPERS = [
  { pattern: /^b'$/, fix: 'Python printed a `bytes` value. Write it with `sys.stdout.buffer.write`, and flush.' },
  {
    pattern: /^data: ?$/,
    fix: 'That is the framing of server-sent events. On stdio, write the JSON alone on its line.',
  },
  { pattern: /^flutter: $/, fix: 'Flutter’s `print` adds that. Write messages with `stdout.writeln`.' },
  {
    pattern: /^[\w.-]+ +\| $/,
    fix: 'Compose, or another process manager, adds that. Launch the server itself, as with `docker compose run --rm -T`.',
  },
  {
    // oxlint-disable-next-line no-control-regex -- NUL and the record separator
    pattern: /^[\0\u001e]$/,
    fix: 'Write only the JSON and a newline, with no terminator or separator of another kind.',
  },
];

function describeGlue(glue: string, facts: Facts): { subject: string; fix: string } {
  if (WRITTEN_NEWLINE.test(glue)) {
    return {
      subject: `The two characters ${quote(glue)}, in place of a real newline, are`,
      fix: withSendingCode(facts, 'The newline is escaped once too often. End each message with a real one'),
    };
  }
  if (START_OF_MESSAGE.test(glue)) {
    return {
      subject: `The start of a message that never ended, ${quote(glue, 40)}, is`,
      fix: 'Write each message whole, in one call, and repeat a partial write until every byte is out.',
    };
  }
  const subject = isTerminalControl(glue) ? `An invisible terminal escape, ${quote(glue)}, is` : `${quote(glue)} is`;
  const wrapper = WRAPPERS.find(({ pattern }) => pattern.test(glue)) ?? writerOf(glue);
  return { subject, fix: wrapper?.fix ?? logToStderr(facts, 'glued-text', glue) };
}

export const gluedText: Rule = {
  id: 'glued-text',
  severity: 'error',
  stage: 'Clean stdout',
  explanation: {
    symptom: 'The host waits until it times out. It may log a line such as `started{"r"… is not valid JSON`.',
    cause:
      'Something was written to stdout with no newline, so it shares a line with a message and spoils it. It is often an invisible terminal escape.',
    fix: 'Write it to stderr. A newline alone saves the reply, but leaves a stray line.',
    spec: SPEC.stdio,
  },
  create: (facts) =>
    wordFaults(facts, 'glued-text', 'Make the client write each message alone on its line.', (group) => {
      const { first } = group;
      const { subject, fix } = describeGlue(textOf(first), facts);
      const isAfter = first.detail === 'after-message';
      const cost = victimOf(facts, first) ? 'never see it, and hang' : 'cannot read it';
      return {
        message: `${subject} glued to ${isAfter ? 'the end of ' : ''}${damagedMessage(facts, first)}, so ${readersOf(first)} ${cost}.`,
        fix: sentences(fix, stopGap(facts, 'glued-text')),
        explainsSilence: START_OF_MESSAGE.test(textOf(first)) && leftRequestOpen(group),
        clients: clientReactions(isAfter ? 'text-after' : 'text-before', isAfter),
      };
    }),
};
