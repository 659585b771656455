import { asObject, type JsonObject, parseJson } from '../text/json.ts';

const ID_VALUE = String.raw`['"]?\bid['"]?\s*:\s*(-?\d+|"[^"\\]*"|'[^'\\]*')`;
const ID_NEAR_START = new RegExp(String.raw`^\s*\{[^{[]*?${ID_VALUE}`);
const ID_NEAR_END = new RegExp(String.raw`${ID_VALUE}[^{}[\]]*\}\s*$`);
const METHOD_NEAR_START = /^\s*\{[^{[]*?\bmethod['"]?\s*:\s*['"]([^'"]+)/;
const OUTCOME = /\b(result|error)['"]?\s*:/;
const NOT_A_NUMBER = /(?<=[:,[] ?)-?(?:NaN|Infinity)\b/g;
const END_CHARACTERS = 200;

/**
 * What can still be read of a message that is not JSON: enough to pair it with its request, so that nobody waits
 * for a reply that has already come.
 */
export function salvage(text: string): JsonObject | undefined {
  const withNumbers = text.replaceAll(NOT_A_NUMBER, 'null');
  const repaired = withNumbers === text ? undefined : asObject(parseJson(withNumbers));
  if (repaired) return repaired;

  const start = text.slice(0, END_CHARACTERS);
  const written = (ID_NEAR_START.exec(start) ?? ID_NEAR_END.exec(text.slice(-END_CHARACTERS)))?.[1];
  const id = written === undefined ? undefined : parseJson(written.replaceAll("'", '"'));
  const method = METHOD_NEAR_START.exec(start)?.[1];
  if (method !== undefined) return { jsonrpc: '2.0', method, ...(id === undefined ? {} : { id }) };
  const outcome = OUTCOME.exec(start)?.[1];
  return id === undefined || outcome === undefined ? undefined : { jsonrpc: '2.0', id, [outcome]: {} };
}
