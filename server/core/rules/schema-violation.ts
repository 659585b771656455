import { SPEC } from '../advice/spec.ts';
import { type Message, resultOf } from '../protocol/message.ts';
import { isMcpMethod } from '../protocol/methods.ts';
import { modernParamsViolation, modernResultViolation } from '../protocol/modern-shapes.ts';
import type { Session } from '../protocol/session.ts';
import { PARAMS_SHAPES, RESULT_SHAPES } from '../protocol/shapes.ts';
import { ToolOutputs } from '../protocol/tool-output.ts';
import { contrast, fixForSlip, pathText, valueAt, type Violation, violationsOf } from '../protocol/violation.ts';
import { blameClient } from '../report/fault-rule.ts';
import { fieldLocator } from '../report/field-locator.ts';
import type { Rule, Wording } from '../report/rule.ts';
import { quote, subjectOf } from '../report/wording.ts';
import { asString } from '../text/json.ts';

/** These are `invalid-tool-schema`'s. */
const isInToolSchema = ({ path }: Violation): boolean =>
  path[1] === 'tools' && (path[3] === 'inputSchema' || path[3] === 'outputSchema');

function paramsViolation({ method, params, kind, sender }: Message, { era }: Session): Violation | undefined {
  const shape = PARAMS_SHAPES.get(method);
  const isModernRequest = era === 'modern' && kind === 'request' && sender === 'client' && method !== 'initialize';
  return (
    (isModernRequest ? modernParamsViolation(params) : undefined) ??
    (shape && violationsOf(shape, params ?? {}, ['params'])[0])
  );
}

function resultViolation(message: Message, { era }: Session, outputs: ToolOutputs): Violation | undefined {
  const { exchange } = message;
  if (!exchange || (exchange.method === 'server/discover' && era !== 'modern')) return undefined;
  const result = resultOf(message);
  if (!result) return { path: ['result'], expected: 'an object' };
  const modern =
    era === 'modern' && message.sender === 'server' ? modernResultViolation(exchange.method, result) : undefined;
  const isFinal = (result['resultType'] ?? 'complete') === 'complete' && !('task' in result);
  const shape = RESULT_SHAPES.get(exchange.method);
  if (modern || !isFinal || !shape) return modern;
  // The TypeScript SDK fills this in. The specification and other clients require it.
  if (exchange.method === 'tools/call' && !('content' in result))
    return { path: ['result', 'content'], expected: 'an array' };
  const violation = violationsOf(shape, result, ['result']).find((found) => !isInToolSchema(found));
  return violation ?? (exchange.method === 'tools/call' ? outputs.violation(exchange.subject, result) : undefined);
}

function describe(message: Message, violation: Violation, { revision }: Session): Wording {
  const { body, sender } = message;
  const { path } = violation;
  const field = quote(pathText(path));
  const item = typeof path[2] === 'number' ? asString(valueAt(body, [...path.slice(0, 3), 'name'])) : undefined;
  const wording = {
    message: `${subjectOf(message)} breaks the schema of revision ${quote(revision ?? '')}: ${field}${item === undefined ? '' : `, in ${quote(item)},`} ${contrast(body, violation)}. A peer that validates refuses the whole message.`,
    fix: fixForSlip(body, violation) ?? `Make ${field} ${violation.expected}.`,
  };
  return sender === 'client' ? blameClient(wording, wording.fix) : wording;
}

export const schemaViolation: Rule = {
  id: 'schema-violation',
  severity: 'error',
  explanation: {
    symptom: 'The server connects, but a list is empty or a call fails with a validation error.',
    cause:
      'The params or the result of a known method do not fit the revision in use. A `null` in place of an absent field is the most common.',
    fix: 'Correct the named field, and leave optional fields out.',
    spec: SPEC.schema,
  },
  create({ session, report }) {
    const locate = fieldLocator();
    const outputs = new ToolOutputs(session);
    return {
      message(message) {
        const { kind, frame, exchange, sender } = message;
        if (session.revision === undefined || kind === 'error' || !frame.isExact || message.problem) return;
        const violation =
          kind === 'result' ? resultViolation(message, session, outputs) : paramsViolation(message, session);
        const method = message.method ?? exchange?.method;
        if (!violation || !isMcpMethod(method)) return;
        const key = sender === 'client' ? `client:${method}` : method;
        report(locate(frame, violation.path), () => ({ ...describe(message, violation, session), exchange }), key);
      },
    };
  },
};
