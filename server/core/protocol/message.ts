import type { Stream } from '../capture/format.ts';
import type { Frame } from '../framing/frame.ts';
import { asObject, isObject, type JsonObject } from '../text/json.ts';
import type { EnvelopeProblem } from './envelope.ts';
import type { Exchange } from './exchange.ts';
import { idAsWritten, type RequestId } from './request-id.ts';

export type Side = 'client' | 'server';

export const sideOf = (stream: Stream): Side => (stream === 'stdin' ? 'client' : 'server');
export const otherSide = (side: Side): Side => (side === 'client' ? 'server' : 'client');

/** What is wrong with a message's id, given the conversation so far. */
export type Anomaly = 'reused-id' | 'open-id' | 'changed-id' | 'answers-notification' | 'second-reply' | 'unknown-id';

export interface Message {
  frame: Frame;
  sender: Side;
  body: JsonObject;
  kind: 'request' | 'notification' | 'result' | 'error';
  /** Undefined when it is absent, null, or neither a string nor a number. */
  id: RequestId | undefined;
  /** Its own. A reply's is on its exchange. */
  method: string | undefined;
  params: JsonObject | undefined;
  /** The exchange that it opened or answered. */
  exchange: Exchange | undefined;
  anomaly: Anomaly | undefined;
  problem: EnvelopeProblem | undefined;
}

function kindOf(body: JsonObject): Message['kind'] {
  const hasOutcome = 'result' in body || (body['error'] ?? undefined) !== undefined;
  if (typeof body['method'] === 'string' && !hasOutcome) {
    return (body['id'] ?? undefined) === undefined ? 'notification' : 'request';
  }
  return (body['error'] ?? undefined) === undefined ? 'result' : 'error';
}

function toMessage(frame: Frame, body: JsonObject): Message {
  const kind = kindOf(body);
  return {
    frame,
    sender: sideOf(frame.line.stream),
    body,
    kind,
    id: idAsWritten(body['id'], frame.value === body ? frame.text : ''),
    method: kind === 'request' || kind === 'notification' ? String(body['method']) : undefined,
    params: asObject(body['params']),
    exchange: undefined,
    anomaly: undefined,
    problem: undefined,
  };
}

/** One message, or each of a batch. */
export function messagesOf(frame: Frame): Message[] {
  const { value } = frame;
  return Array.isArray(value)
    ? value.filter(isObject).map((body) => toMessage(frame, body))
    : [toMessage(frame, value)];
}

export const isReply = ({ kind }: Message): boolean => kind === 'result' || kind === 'error';
export const resultOf = ({ body }: Message): JsonObject | undefined => asObject(body['result']);
export const errorOf = ({ body }: Message): JsonObject | undefined => asObject(body['error']);
export const metaOf = (holder: JsonObject | undefined): JsonObject | undefined => asObject(holder?.['_meta']);
