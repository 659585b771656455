import { clientReactions } from '../advice/clients.ts';
import { logToStderr, stopGap, withSendingCode } from '../advice/fixes.ts';
import { SPEC } from '../advice/spec.ts';
import { writerOf } from '../advice/writers.ts';
import { textOf } from '../framing/line.ts';
import { damagedMessage, leftRequestOpen, victimOf, wordFaults } from '../report/fault-rule.ts';
import type { Facts, Rule } from '../report/rule.ts';
import { quote, sentences, withoutEscapes } from '../report/wording.ts';

const START_OF_MESSAGE = /^\{\s*"(?:jsonrpc|result)"/;
const WRITTEN_NEWLINE = /^(?:\\r)?\\n$|^\/n$/;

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
  if (glue.includes('\u001b') && withoutEscapes(glue).trim() === '') {
    return {
      subject: `An invisible terminal escape, ${quote(glue)}, is`,
      fix: 'A spinner, a colour library, a window title or a shell profile is treating stdout as a terminal. Send its output to stderr, or write it only when stdout is a terminal.',
    };
  }
  return { subject: `${quote(glue)} is`, fix: writerOf(glue)?.fix ?? logToStderr(facts, 'glued-text', glue) };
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
      const cost = victimOf(facts, first) ? 'so clients never see it, and hang' : 'so clients cannot read it';
      return {
        message: `${subject} glued to ${isAfter ? 'the end of ' : ''}${damagedMessage(facts, first)}, ${cost}.`,
        fix: sentences(fix, stopGap(facts, 'glued-text')),
        explainsSilence: START_OF_MESSAGE.test(textOf(first)) && leftRequestOpen(group),
        clients: clientReactions(isAfter ? 'text-after' : 'text-before', isAfter),
      };
    }),
};
