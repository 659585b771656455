import { canonicalJson } from '../../core/compare/differences.ts';
import { toBytes } from '../../core/text/wire-text.ts';
import type { Answerer } from '../default-answer.ts';
import type { RecordedCall, RecordedAnswer } from './script.ts';
import { withMember } from './writes.ts';

/** A person's consent holds only for the question that they were asked. */
const NEEDS_SAME_QUESTION = new Set(['elicitation/create', 'session/request_permission', 'window/showMessageRequest']);

const questionOf = ({ method, params }: RecordedCall): string =>
  canonicalJson([method, { ...params, _meta: undefined, elicitationId: undefined }]);

/** Gives out the answers under each key in their recorded order, and then the last one again. */
function dispenser(answers: RecordedAnswer[], keyOf: (request: RecordedCall) => string | undefined) {
  const stacks = new Map<string | undefined, RecordedAnswer[]>();
  for (const answer of answers.toReversed()) {
    const key = keyOf(answer.request);
    const stack = stacks.get(key) ?? [];
    stack.push(answer);
    stacks.set(key, stack);
  }
  return (request: RecordedCall): RecordedAnswer | undefined => {
    const stack = stacks.get(keyOf(request));
    return stack && stack.length > 1 ? stack.pop() : stack?.[0];
  };
}

/** Answers the server's requests as the recorded client did, and leaves those that it never saw to `otherwise`. */
export function recordedAnswerer(answers: RecordedAnswer[], otherwise: Answerer): Answerer {
  const toSameQuestion = dispenser(answers, questionOf);
  const toSameMethod = dispenser(answers, ({ method }) => method);
  return (request) => {
    const { id, method = '' } = request;
    const answer = toSameQuestion(request) ?? (NEEDS_SAME_QUESTION.has(method) ? undefined : toSameMethod(request));
    if (!answer) return otherwise(request);
    return toBytes(answer.request.id === id ? answer.text : withMember(answer.text, ['id'], String(id)));
  };
}
