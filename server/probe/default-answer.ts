import type { Message } from '../core/protocol/message.ts';
import { ERROR_CODE } from '../core/protocol/methods.ts';
import { asArray } from '../core/text/json.ts';

/** A reply's outcome, or the exact bytes of a whole reply. */
export type Answer = { result: unknown } | { error: { code: number; message: string } } | Uint8Array;

/** Undefined leaves the request open. */
export type Answerer = (request: Message) => Answer | undefined;

/** Grants nothing and leaves nothing open, so that our client is never the reason for a hang. */
export function defaultAnswer({ method, params }: Pick<Message, 'method' | 'params'>): Answer {
  switch (method) {
    case 'ping':
      return { result: {} };
    case 'roots/list':
      return { result: { roots: [] } };
    case 'elicitation/create':
      return { result: { action: 'decline' } };
    // A language server may stop altogether if one of these is refused.
    case 'client/registerCapability':
    case 'client/unregisterCapability':
    case 'window/workDoneProgress/create':
      return { result: null };
    case 'workspace/configuration':
      return { result: asArray(params?.['items']).map(() => null) };
    default:
      return { error: { code: ERROR_CODE.methodNotFound, message: 'Method not found' } };
  }
}
