import { clientReactions } from '../advice/clients.ts';
import { logToStderr, stopGap } from '../advice/fixes.ts';
import { SPEC } from '../advice/spec.ts';
import { writerOf } from '../advice/writers.ts';
import { findingId } from '../report/fault-log.ts';
import { duringCalls, neighbouringKind, wordFaults } from '../report/fault-rule.ts';
import type { Rule } from '../report/rule.ts';
import { quote, sentences, where } from '../report/wording.ts';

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
      (group) => {
        const { line } = group.first;
        const writer = writerOf(line.text);
        // An indented array is part of a larger value that was printed as text.
        const whole = line.text.startsWith(' ') ? neighbouringKind(facts, group.first, ['stray-text']) : undefined;
        return {
          message: sentences(
            `${where(line)} is ${writer ? `a log record from ${writer.name}` : 'JSON'}, not a JSON-RPC message: ${quote(line.text)}.`,
            duringCalls(group) && `It appeared${duringCalls(group)}.`,
            'Most clients report an error, and some disconnect.',
          ),
          fix: sentences(writer?.fix ?? logToStderr(facts), stopGap(facts, 'stray-json')),
          clients: clientReactions('other-json'),
          exchange: group.samples[0]?.during,
          causedBy: whole && findingId(whole, line.stream),
        };
      },
    ),
};
