import { describeType, isObject, type JsonObject } from '../text/json.ts';
import type { Message } from './message.ts';
import { BATCHING_REVISION } from './methods.ts';
import type { Session } from './session.ts';

export type EnvelopeProblem =
  | { kind: 'batch' | 'no-version' | 'wrong-version' | 'no-outcome' | 'both-outcomes' | 'null-error' | 'null-result' }
  | { kind: 'bad-id' | 'bad-method' | 'bad-params' | 'bad-error'; found: string }
  | { kind: 'extra-key'; key: string };

const CALL_KEYS = new Set(['jsonrpc', 'id', 'method', 'params']);
const REPLY_KEYS = new Set(['jsonrpc', 'id', 'result', 'error']);

function callProblem({ body, id }: Message, isMcp: boolean): EnvelopeProblem | undefined {
  if (id === undefined && 'id' in body && (isMcp || body['id'] !== null))
    return { kind: 'bad-id', found: describeType(body['id']) };
  const params = body['params'];
  const isAllowed = params === undefined || (isMcp ? isObject(params) : typeof params === 'object');
  return isAllowed ? undefined : { kind: 'bad-params', found: describeType(params) };
}

function errorProblem(error: unknown): EnvelopeProblem | undefined {
  if (!isObject(error)) return { kind: 'bad-error', found: `\`error\` is ${describeType(error)}` };
  if (!Number.isInteger(error['code']))
    return { kind: 'bad-error', found: `\`error.code\` is ${describeType(error['code'])}` };
  if (typeof error['message'] === 'string') return undefined;
  return { kind: 'bad-error', found: `\`error.message\` is ${describeType(error['message'])}` };
}

function replyProblem(body: JsonObject): EnvelopeProblem | undefined {
  if (!('result' in body)) {
    if ('error' in body) return errorProblem(body['error']);
    return 'method' in body ? { kind: 'bad-method', found: describeType(body['method']) } : { kind: 'no-outcome' };
  }
  if (!('error' in body)) return undefined;
  if (body['error'] === null) return { kind: 'null-error' };
  return { kind: body['result'] === null ? 'null-result' : 'both-outcomes' };
}

function extraKey(body: JsonObject, allowed: Set<string>): EnvelopeProblem | undefined {
  for (const key in body) if (!allowed.has(key)) return { kind: 'extra-key', key };
  return undefined;
}

/** The first thing wrong with a message's JSON-RPC envelope. MCP is stricter than plain JSON-RPC. */
export function envelopeProblem(message: Message, { isMcp, revision }: Session): EnvelopeProblem | undefined {
  const { body, frame } = message;
  if (!frame.isExact) return undefined;
  if (isMcp && Array.isArray(frame.value) && revision !== BATCHING_REVISION) return { kind: 'batch' };
  if (body['jsonrpc'] !== '2.0') return { kind: 'jsonrpc' in body ? 'wrong-version' : 'no-version' };
  const isCall = message.method !== undefined;
  const problem = isCall ? callProblem(message, isMcp) : replyProblem(body);
  return problem ?? (isMcp ? extraKey(body, isCall ? CALL_KEYS : REPLY_KEYS) : undefined);
}
