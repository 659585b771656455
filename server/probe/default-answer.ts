import type { Message } from '../core/protocol/message.ts';
import { ERROR_CODE } from '../core/protocol/methods.ts';
import type { JsonObject } from '../core/text/json.ts';

/** A reply's outcome, or the exact bytes of a whole reply. */
export type Answer = { result: JsonObject } | { error: { code: number; message: string } } | Uint8Array;

/** Undefined leaves the request open. */
export type Answerer = (request: Message) => Answer | undefined;

/** Grants nothing and leaves nothing open, so that our client is never the reason for a hang. */
export function defaultAnswer({ method }: Message): Answer {
  switch (method) {
    case 'ping':
      return { result: {} };
    case 'roots/list':
      return { result: { roots: [] } };
    case 'elicitation/create':
      return { result: { action: 'decline' } };
    default:
      return { error: { code: ERROR_CODE.methodNotFound, message: 'Method not found' } };
  }
}
