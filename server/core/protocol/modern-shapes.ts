import { isObject, type JsonObject } from '../text/json.ts';
import { metaOf } from './message.ts';
import { LISTS, META } from './methods.ts';
import type { Violation } from './violation.ts';

const CACHEABLE = new Set<string>(['server/discover', 'resources/read', ...LISTS.map(({ method }) => method)]);
const MAY_NEED_INPUT = new Set(['tools/call', 'prompts/get', 'resources/read']);

/** What revision 2026-07-28 adds to every request. */
export function modernParamsViolation(params: JsonObject | undefined): Violation | undefined {
  const meta = metaOf(params);
  if (typeof meta?.[META.version] !== 'string')
    return { path: ['params', '_meta', META.version], expected: 'a string' };
  return isObject(meta[META.clientCapabilities])
    ? undefined
    : { path: ['params', '_meta', META.clientCapabilities], expected: 'an object' };
}

/** What revision 2026-07-28 adds to every result. */
export function modernResultViolation(method: string, result: JsonObject): Violation | undefined {
  const { resultType, ttlMs, cacheScope } = result;
  const wrong = (key: string, expected: string): Violation => ({ path: ['result', key], expected });
  if (typeof resultType !== 'string') return wrong('resultType', '`"complete"`');
  if (resultType === 'input_required') {
    if (!MAY_NEED_INPUT.has(method)) return wrong('resultType', '`"complete"`');
    return 'inputRequests' in result || 'requestState' in result
      ? undefined
      : wrong('inputRequests', 'an object, unless there is a `requestState`');
  }
  if (resultType !== 'complete' || !CACHEABLE.has(method)) return undefined;
  if (typeof ttlMs !== 'number' || ttlMs < 0) return wrong('ttlMs', 'a number, 0 or more');
  return cacheScope === 'public' || cacheScope === 'private'
    ? undefined
    : wrong('cacheScope', '`"public"` or `"private"`');
}
