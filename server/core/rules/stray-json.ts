import { clientReactions } from '../advice/clients.ts';
import { logToStderr, stopGap } from '../advice/fixes.ts';
import { failureBehind } from '../advice/last-words.ts';
import { SPEC } from '../advice/spec.ts';
import { writerOf } from '../advice/writers.ts';
import type { Fault } from '../framing/frame.ts';
import type { Exchange } from '../protocol/exchange.ts';
import { findingId } from '../report/fault-log.ts';
import { duringCalls, neighbouringKind, readersOf, standIn, wordFaults } from '../report/fault-rule.ts';
import type { Draft, Rule } from '../report/rule.ts';
import { nameOf, quote, sentences, where } from '../report/wording.ts';

const LOOKS_LIKE_REPLY =
  /^".*jsonrpc|^\{\s*"(?:result|protocolVersion|capabilities|serverInfo|tools|resources|prompts|contents?)"\s*:|^\{.{0,30}"json_?rpc"\s*:/i;

function describeReply(at: Fault, exchange: Exchange): Draft {
  const isString = at.line.text.startsWith('"');
  return {
    at,
    exchange,
    message: `${where(at.line)} seems meant as the reply to ${nameOf(exchange)}, but it is ${isString ? 'a JSON string with a message inside' : 'not a JSON-RPC message'}, so clients go on waiting.`,
    fix: isString
      ? 'The message is serialised twice. Remove one of the two calls.'
      : 'Write `{"jsonrpc":"2.0","id":…,"result":…}`, with the keys in lower case and the request’s `id`.',
    clients: clientReactions('no-version'),
    explainsSilence: true,
  };
}

export const strayJson: Rule = {
  id: 'stray-json',
  severity: 'error',
  stage: 'Clean stdout',
  explanation: {
    symptom: 'The host logs a validation error, such as `ZodError` with `invalid_union`, or disconnects.',
    cause: 'JSON that is not a JSON-RPC message is on stdout. Structured loggers write there by default.',
    fix: 'Point the logger, or the call that prints the value, at stderr.',
    spec: SPEC.stdio,
  },
  create: (facts) =>
    wordFaults(
      facts,
      'stray-json',
      'Make the client send only JSON-RPC messages, each with `"jsonrpc":"2.0"`.',
      (group, earlier) => {
        const reply = standIn(group, facts, LOOKS_LIKE_REPLY);
        if (reply?.during) return describeReply(reply.fault, reply.during);
        const { line } = group.first;
        const writer = writerOf(line.text);
        // An indented array or a lone number is part of something larger that was printed as text.
        const whole = line.text.startsWith('{') ? undefined : neighbouringKind(facts, group.first, ['stray-text']);
        return {
          message: sentences(
            `${where(line)} is ${writer ? `a log record from ${writer.name}` : 'JSON'}, not a JSON-RPC message: ${quote(line.text)}.`,
            duringCalls(group) && `It was written${duringCalls(group)}.`,
            `Most ${readersOf(group.first)} report an error, and some disconnect.`,
          ),
          fix: sentences(writer?.fix ?? logToStderr(facts, 'stray-json', line.text), stopGap(facts, 'stray-json')),
          clients: clientReactions('other-json'),
          exchange: group.samples[0]?.during,
          causedBy: whole ? findingId(whole, line.stream) : failureBehind(group, facts, earlier),
        };
      },
    ),
};
