import { metaOf } from '../../core/protocol/message.ts';
import type { Session } from '../../core/protocol/session.ts';
import { compact, membersOf, withMembers } from '../../core/send/json-text.ts';
import { asObject, asString, isObject, type JsonObject } from '../../core/text/json.ts';
import { messageOf, UserError } from '../../core/user-error.ts';
import type { Client } from '../client.ts';

/** The requests that do the server's work, and so may report progress. */
const REPORTS_PROGRESS = new Set(['tools/call', 'prompts/get', 'resources/read']);
const USE_RAW = 'Raw bytes are sent unchecked.';

/** A message as the user wrote it. */
export interface Draft {
  json: string;
  method: string;
  params: JsonObject | undefined;
  isRequest: boolean;
}

export function readDraft(json: string): Draft {
  let body: unknown;
  try {
    body = JSON.parse(json);
  } catch (error) {
    throw new UserError(`This is not JSON: ${messageOf(error)}. ${USE_RAW}`);
  }
  const method = asString(asObject(body)?.['method']);
  if (!isObject(body) || method === undefined) throw new UserError(`A message needs a \`method\`. ${USE_RAW}`);
  if ('params' in body && !isObject(body['params'])) throw new UserError(`\`params\` must be an object. ${USE_RAW}`);
  return { json, method, params: asObject(body['params']), isRequest: 'id' in body || !isNotification(method) };
}

/** MCP's own, and those of a language server. */
const isNotification = (method: string): boolean =>
  /^(?:notifications\/|\$\/|initialized$|exit$)|\/did[A-Z]/.test(method);

/** The same draft with some members of `params` changed. */
export function withParams(draft: Draft, changes: Record<string, string | undefined>): Draft {
  return readDraft(withMembers(draft.json, { params: withMembers(membersOf(draft.json).get('params'), changes) }));
}

/** In 2025-11-25, a tool may refuse to run except as a task. */
export function asTaskIfRequired(draft: Draft, { lists, era }: Session): Draft {
  if (draft.method !== 'tools/call' || era !== 'legacy' || draft.params?.['task'] !== undefined) return draft;
  const tool = lists.tools?.find(({ name }) => name === draft.params?.['name']);
  return asObject(tool?.['execution'])?.['taskSupport'] === 'required' ? withParams(draft, { task: '{}' }) : draft;
}

/** The line to write: the draft's own text, with the envelope, a fresh id and the `_meta` that the session needs. */
export function lineFor(client: Client, draft: Draft): string {
  let [filled, id] = [draft, undefined as string | undefined];
  if (draft.isRequest) {
    const composed = client.compose(draft.method, draft.params);
    id = JSON.stringify(composed['id']);
    const progress = REPORTS_PROGRESS.has(draft.method) && { progressToken: `send-${id}` };
    const meta = JSON.stringify({ ...metaOf(asObject(composed['params'])), ...progress });
    if (meta !== '{}') filled = withParams(draft, { _meta: meta });
  }
  const enveloped = withMembers(`{"jsonrpc":"2.0","id":0}`, Object.fromEntries(membersOf(filled.json)));
  return `${compact(withMembers(enveloped, { id }))}\n`;
}
