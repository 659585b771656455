import type { z } from 'zod';
import { listed, quote } from '../report/wording.ts';
import { asObject, describeType, isObject } from '../text/json.ts';

export type FieldPath = (string | number)[];

/** A field that is not as it must be. */
export interface Violation {
  path: FieldPath;
  /** Completes "must be": "a string". */
  expected: string;
}

type Issue = z.core.$ZodIssue;

const TYPE_NAMES: Record<string, string> = {
  record: 'an object',
  object: 'an object',
  array: 'an array',
  int: 'an integer',
  nonoptional: 'present',
};

function fromIssue(issue: Issue, outer: FieldPath): Violation {
  const path = [...outer, ...issue.path.filter((key) => typeof key !== 'symbol')];
  switch (issue.code) {
    case 'invalid_union':
      return fromUnion(issue.errors, path);
    case 'invalid_type':
      return { path, expected: TYPE_NAMES[issue.expected] ?? `a ${issue.expected}` };
    case 'invalid_value':
      return { path, expected: oneOf(issue.values) };
    case 'unrecognized_keys':
      return { path: [...path, ...issue.keys.slice(0, 1)], expected: 'left out' };
    default:
      return { path, expected: `valid (${issue.message})` };
  }
}

const oneOf = (values: readonly unknown[]): string =>
  listed(
    values.map((value) => `\`${JSON.stringify(value)}\``),
    'or',
  );

/** The branch that was meant is the one whose `type` fits and that has the least wrong with it. */
function fromUnion(branches: Issue[][], path: FieldPath): Violation {
  const wrongType = (issues: Issue[]) =>
    issues.find(({ code, path: [key] }) => code === 'invalid_value' && key === 'type');
  const [meant] = branches.filter((issues) => !wrongType(issues)).toSorted((a, b) => a.length - b.length);
  if (meant?.[0]) return fromIssue(meant[0], path);
  const types = branches.map(wrongType).flatMap((issue) => (issue?.code === 'invalid_value' ? issue.values : []));
  return types.length > 0 ? { path: [...path, 'type'], expected: oneOf(types) } : { path, expected: 'of a known kind' };
}

/** Zod's integers end at 2^53, and the specification's do not. */
const isLargeInteger = (issue: Issue): boolean => 'origin' in issue && issue.origin === 'int';

/** How `value`, which lies at `path` in its message, departs from a schema. */
export function violationsOf(schema: z.ZodType, value: unknown, path: FieldPath): Violation[] {
  try {
    const issues = schema.safeParse(value).error?.issues ?? [];
    return issues.filter((issue) => !isLargeInteger(issue)).map((issue) => fromIssue(issue, path));
  } catch {
    // Zod is recursive, and the value is nested too deeply for it.
    return [];
  }
}

export function valueAt(root: unknown, path: FieldPath): unknown {
  return path.reduce(
    (value, key) => (isObject(value) ? value[key] : Array.isArray(value) ? (value[Number(key)] as unknown) : undefined),
    root,
  );
}

/** The fix for a field whose value shows the slip behind it: a `null`, an empty map that became `[]`, or another spelling. */
export function fixForSlip(root: unknown, { path, expected }: Violation): string | undefined {
  const value = valueAt(root, path);
  if (value === null)
    return `Leave ${quote(pathText(path))} out when it has no value, or give it one. Serialisers write \`null\` unless told not to: \`exclude_none=True\` in Pydantic, \`omitempty\` in Go, where a nil slice is \`null\` too.`;
  if (Array.isArray(value) && value.length === 0 && expected.includes('object'))
    return `Make ${quote(pathText(path))} an object, \`{}\`. PHP and Lua encode an empty map as \`[]\`: in PHP, write \`new stdClass()\`.`;
  const wanted = String(path.at(-1));
  const holder = asObject(valueAt(root, path.slice(0, -1))) ?? {};
  const found = Object.keys(holder).find((key) => key.replaceAll(/[_-]/g, '').toLowerCase() === wanted.toLowerCase());
  return found === undefined || wanted in holder ? undefined : `Rename ${quote(found)} to ${quote(wanted)}.`;
}

/** `result.tools[0].name`. */
export function pathText(path: FieldPath): string {
  return path.map((key, index) => (typeof key === 'number' ? `[${key}]` : index > 0 ? `.${key}` : key)).join('');
}

/** "is null, but must be a string". */
export function contrast(root: unknown, { path, expected }: Violation): string {
  const found = describeType(valueAt(root, path));
  return expected.startsWith('`') && found === 'a string'
    ? `must be ${expected}`
    : `is ${found}, but must be ${expected}`;
}
