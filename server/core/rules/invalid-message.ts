import { clientReactions } from '../advice/clients.ts';
import { SPEC } from '../advice/spec.ts';
import type { EnvelopeProblem } from '../protocol/envelope.ts';
import { blameClient } from '../report/fault-rule.ts';
import { fieldLocator } from '../report/field-locator.ts';
import type { Rule, Wording } from '../report/rule.ts';
import { quote, subjectOf } from '../report/wording.ts';

const ONE_OUTCOME =
  'Send exactly one of `result` and `error`, and leave the other key out: `omitempty` in Go, `exclude_none=True` in Pydantic, `skip_serializing_if` in Serde.';

/** `message` completes a sentence about the message. */
function describe(problem: EnvelopeProblem): Wording {
  switch (problem.kind) {
    case 'batch':
      return {
        message: 'is in a batch array, which only revision 2025-03-26 allows',
        fix: 'Write each message on a line of its own, with no array around it.',
        clients: clientReactions('batch'),
      };
    case 'no-version':
      return {
        message: 'has no `jsonrpc` field',
        fix: 'Add `"jsonrpc":"2.0"` to every message.',
        clients: clientReactions('no-version'),
      };
    case 'wrong-version':
      return {
        message: 'has a `jsonrpc` field that is not the string `"2.0"`',
        fix: 'Write `"jsonrpc":"2.0"`.',
        clients: clientReactions('no-version', true),
      };
    case 'no-outcome':
      return {
        message: 'has no `result`, `error` or `method`',
        fix: 'Give every reply a `result`, even an empty `{}`. A value that is `undefined` is dropped from JSON. For a notification, send nothing.',
      };
    case 'both-outcomes':
      return { message: 'has both `result` and `error`', fix: ONE_OUTCOME };
    case 'null-error':
      return {
        message: 'has `"error":null` beside its `result`',
        fix: ONE_OUTCOME,
        clients: clientReactions('null-error'),
      };
    case 'null-result':
      return { message: 'has `"result":null` beside its `error`', fix: ONE_OUTCOME };
    case 'bad-id':
      return {
        message: `has an \`id\` that is ${problem.found}`,
        fix: 'Give a request a string or an integer as its `id`, and a notification no `id` at all.',
      };
    case 'bad-method':
      return {
        message: `has a \`method\` that is ${problem.found}`,
        fix: 'Make `method` a string, and leave it out of replies.',
      };
    case 'bad-params':
      return { message: `has \`params\` that is ${problem.found}`, fix: 'Make `params` an object, or leave it out.' };
    case 'bad-error':
      return {
        message: `has a malformed error: ${problem.found}`,
        fix: 'Make `error` an object with an integer `code` and a string `message`.',
      };
    case 'extra-key':
      return {
        message: `has the extra top-level key ${quote(problem.key)}, which the TypeScript clients refuse`,
        fix: 'Remove it, or move it into `_meta` inside `params` or `result`.',
        clients: clientReactions('extra-key'),
      };
  }
}

const FIELDS: Partial<Record<EnvelopeProblem['kind'], string>> = {
  'wrong-version': 'jsonrpc',
  'both-outcomes': 'error',
  'null-error': 'error',
  'null-result': 'result',
  'bad-id': 'id',
  'bad-method': 'method',
  'bad-params': 'params',
  'bad-error': 'error',
};

export const invalidMessage: Rule = {
  id: 'invalid-message',
  severity: 'error',
  stage: 'Framing',
  explanation: {
    symptom: 'A request times out, and the host may log `ZodError` with `invalid_union`.',
    cause:
      'The JSON-RPC envelope is wrong: no `jsonrpc`, both `result` and `error`, an extra key, or a batch outside revision 2025-03-26.',
    fix: 'A reply holds `jsonrpc`, `id`, and one of `result` and `error`, and nothing else.',
    spec: SPEC.jsonRpc,
  },
  create({ report }) {
    const locate = fieldLocator();
    return {
      message(message) {
        const { problem, frame, exchange, sender } = message;
        if (!problem) return;
        const field = problem.kind === 'extra-key' ? problem.key : FIELDS[problem.kind];
        report(field === undefined ? frame : locate(frame, [field]), () => {
          const wording = describe(problem);
          const draft = { ...wording, exchange, message: `${subjectOf(message)} ${wording.message}.` };
          return sender === 'client' ? blameClient(draft, wording.fix) : draft;
        });
      },
    };
  },
};
