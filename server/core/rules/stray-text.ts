import { clientReactions } from '../advice/clients.ts';
import { logToStderr, stopGap, withSendingCode } from '../advice/fixes.ts';
import { failureBehind } from '../advice/last-words.ts';
import { readsProfile } from '../advice/launch-words.ts';
import { SPEC } from '../advice/spec.ts';
import { writerOf, writersOf } from '../advice/writers.ts';
import type { Fault } from '../framing/frame.ts';
import type { Exchange } from '../protocol/exchange.ts';
import { type FaultGroup, findingId } from '../report/fault-log.ts';
import { duringCalls, readersOf, standIn, wordFaults } from '../report/fault-rule.ts';
import type { Conclusions, Draft, Facts, Rule } from '../report/rule.ts';
import { nameOf, plural, quote, sentences, where } from '../report/wording.ts';

/** The further lines of a known writer, such as a banner, start otherwise. */
const STARTS_A_LOG = /^[\p{L}\p{N}[]/u;
const PRINTED_REPLY = /^\[object Object\]$|\bjsonrpc'?\s*[:=]/;

/** Text is a mere symptom when it is the glue of a message that never came, or the words of a server that never ran. */
function causeOf(group: FaultGroup, facts: Facts, earlier: Conclusions): string | undefined {
  const { first } = group;
  const glue = findingId('glued-text', first.line.stream);
  if (!first.line.isFinished && earlier.has(glue)) return glue;
  const isPrompt = earlier.silenceCause === 'waiting-for-input' && !first.line.isFinished;
  return isPrompt ? earlier.silenceCause : failureBehind(group, facts, earlier);
}

function describeReply(at: Fault, exchange: Exchange, facts: Facts): Draft {
  return {
    at,
    exchange,
    message: `${where(at.line)} seems meant as the reply to ${nameOf(exchange)}, but it was printed as text, not as JSON: ${quote(at.line.text)}.`,
    fix: withSendingCode(facts, 'Serialise the message before writing it'),
    clients: clientReactions('not-json', true),
    explainsSilence: true,
  };
}

export const strayText: Rule = {
  id: 'stray-text',
  severity: 'error',
  stage: 'Clean stdout',
  explanation: {
    symptom: 'The host logs `Unexpected token … is not valid JSON`, or disconnects. Another host may seem to work.',
    cause:
      'A line of ordinary text is on stdout, which may carry only messages. It comes from a print call, a logger, a dependency or the launcher.',
    fix: 'Write it to stderr. For a launcher or a library, use its quiet option.',
    spec: SPEC.stdio,
  },
  create: (facts) =>
    wordFaults(facts, 'stray-text', 'Make the client write only messages to the server’s stdin.', (group, earlier) => {
      const reply = standIn(group, facts, PRINTED_REPLY);
      if (reply?.during) return describeReply(reply.fault, reply.during, facts);
      const { line } = group.first;
      const texts = group.samples.map(({ fault }) => fault.line.text);
      const writers = writersOf(texts);
      const own = writers.length === 0 ? line.text : texts.find((text) => STARTS_A_LOG.test(text) && !writerOf(text));
      const writer = writerOf(line.text);
      const origin = writer ? `output from ${writer.name}` : 'text';
      return {
        message: sentences(
          `${where(line)} is ${origin}, not a message: ${quote(line.text)}.`,
          group.count > 1
            ? `There are ${plural(group.count, 'such line')}${duringCalls(group) && `, written${duringCalls(group)}`}.`
            : duringCalls(group) && `It was written${duringCalls(group)}.`,
          line.timeUs >= (facts.lifetime.stdinClosedUs ?? Infinity) &&
            'It came at shutdown, but may have waited in a buffer since it was printed.',
          line.isFinished
            ? `Some ${readersOf(group.first)} skip it, and others disconnect.`
            : 'It has no newline, so it will spoil the next message.',
        ),
        fix: sentences(
          ...writers.map(({ fix }) => fix),
          own !== undefined && logToStderr(facts, 'stray-text', own),
          own !== undefined &&
            readsProfile(facts.header) &&
            'If your shell’s profile prints it, launch the server without that shell.',
          stopGap(facts, 'stray-text'),
        ),
        clients: clientReactions('text-line'),
        exchange: group.samples[0]?.during,
        causedBy: causeOf(group, facts, earlier),
      };
    }),
};
