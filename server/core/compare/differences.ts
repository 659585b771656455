import { quote } from '../report/wording.ts';
import { describeType, isObject } from '../text/json.ts';
import { visible } from '../text/visible.ts';
import type { Difference } from './comparison.ts';
import { mayBeRemoved } from './removed.ts';

const MAX_DIFFERENCES = 20;
const SEARCHED_CHARACTERS = 4000;
const SHOWN_CHARACTERS = 80;
const CONTEXT_CHARACTERS = 20;

/** For each of two captures, whether it is an export. */
export type Redacted = [before: boolean, after: boolean];

type Pair = [path: string, before: unknown, after: unknown];

/** JSON with its keys in order. A value that is nested too deeply to write is only described. */
export function canonicalJson(value: unknown): string {
  const sorted = (_: string, part: unknown) =>
    isObject(part) ? Object.fromEntries(Object.entries(part).toSorted(([a], [b]) => (a < b ? -1 : 1))) : part;
  try {
    return JSON.stringify(value, sorted);
  } catch {
    return describeType(value);
  }
}

export function pathTo(path: string, key: string | number): string {
  if (typeof key === 'number') return `${path}[${key}]`;
  return path === '' ? visible(key) : `${path}.${visible(key)}`;
}

/** Shows two long values from just before the place where they part. */
function differenceOf([path, ...values]: Pair): Difference {
  const [before, after] = values.map((value) =>
    value === undefined ? undefined : Array.from(quote(canonicalJson(value), SEARCHED_CHARACTERS).slice(1, -1)),
  );
  const partsAt = before && after ? before.findIndex((character, at) => character !== after[at]) : 0;
  const shared = partsAt === -1 ? (before?.length ?? 0) : partsAt;
  const start = shared > SHOWN_CHARACTERS - CONTEXT_CHARACTERS ? shared - CONTEXT_CHARACTERS : 0;
  const end = start + SHOWN_CHARACTERS;
  const shown = (characters: string[] | undefined) =>
    characters && (start > 0 ? '…' : '') + characters.slice(start, end).join('') + (characters.length > end ? '…' : '');
  return { path, before: shown(before), after: shown(after) };
}

function partsOf([path, before, after]: Pair): Pair[] | undefined {
  if (Array.isArray(before) && Array.isArray(after)) {
    const length = Math.max(before.length, after.length);
    return Array.from({ length }, (_, index) => [pathTo(path, index), before[index], after[index]]);
  }
  if (!isObject(before) || !isObject(after)) return undefined;
  const [earlier, later] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  const keys = new Set([...earlier.keys(), ...later.keys()]);
  return [...keys].map((key) => [pathTo(path, key), earlier.get(key), later.get(key)]);
}

function isUnknown([, before, after]: Pair, redacted: Redacted): boolean {
  return (
    typeof before === typeof after && ((redacted[0] && mayBeRemoved(before)) || (redacted[1] && mayBeRemoved(after)))
  );
}

/** The first few places where two JSON values differ. The order of keys is no difference. */
export function differences(before: unknown, after: unknown, redacted: Redacted = [false, false]): Difference[] {
  const found: Difference[] = [];
  const waiting: Pair[] = [['', before, after]];
  for (let pair = waiting.pop(); pair && found.length < MAX_DIFFERENCES; pair = waiting.pop()) {
    if (pair[1] === pair[2] || isUnknown(pair, redacted)) continue;
    const parts = partsOf(pair);
    if (!parts) found.push(differenceOf(pair));
    for (const part of parts?.toReversed() ?? []) waiting.push(part);
  }
  return found;
}
