import { asArray, asObject, asString, isObject, type JsonObject } from '../text/json.ts';
import { withMembers } from './json-text.ts';

export interface Choice {
  json: string;
  label: string;
}

export interface Property {
  name: string;
  schema: unknown;
  isRequired: boolean;
}

/** Which control a schema gets. Nested schemas stay unread until they are shown, so one may refer to itself. */
export type Shape =
  | { kind: 'text' | 'json' }
  | { kind: 'choice' | 'choices'; choices: Choice[] }
  | { kind: 'list'; item: unknown }
  | { kind: 'group'; properties: Property[] }
  | { kind: 'variants'; variants: unknown[] };

export interface FieldModel {
  shape: Shape;
  /** The type and its limits, in a few words. */
  summary: string;
  title: string | undefined;
  description: string | undefined;
  /** The default, as JSON. */
  fallback: string | undefined;
  /** Whether it describes members that it does not name. */
  isOpen: boolean;
}

const LIMITS = { minimum: '≥', exclusiveMinimum: '>', maximum: '≤', exclusiveMaximum: '<' };

const alternativesOf = (schema: JsonObject): unknown[] => asArray(schema['anyOf'] ?? schema['oneOf']);

function follow(reference: string, root: unknown): unknown {
  const [start, ...steps] = reference.split('/').map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
  const descend = (parent: unknown, step: string): unknown =>
    Array.isArray(parent) ? parent[Number(step)] : asObject(parent)?.[step];
  return start === '#' ? steps.reduce(descend, root) : undefined;
}

function merge(base: JsonObject, over: JsonObject): JsonObject {
  const properties = { ...asObject(base['properties']), ...asObject(over['properties']) };
  return { ...base, ...over, properties, required: [...asArray(base['required']), ...asArray(over['required'])] };
}

/** Folds in `$ref` and `allOf`, and reads "X or null", which is how Pydantic writes an optional value, as X. */
function flatten(schema: unknown, root: unknown, seen = new Set<unknown>()): JsonObject {
  if (!isObject(schema) || seen.has(schema)) return {};
  seen.add(schema);
  const { $ref, allOf, anyOf: _anyOf, oneOf: _oneOf, ...own } = schema;
  const alternatives = alternativesOf(schema).filter((option) => asObject(option)?.['type'] !== 'null');
  const parts = [
    ...(typeof $ref === 'string' ? [follow($ref, root)] : []),
    ...asArray(allOf),
    ...(alternatives.length === 1 ? alternatives : []),
  ];
  const flat = parts.map((part) => flatten(part, root, seen));
  return [...flat, own, alternatives.length > 1 ? { anyOf: alternatives } : {}].reduce(merge, {});
}

function typesOf(schema: JsonObject): string[] {
  return [schema['type']].flat().flatMap((type) => (typeof type === 'string' && type !== 'null' ? type : []));
}

function choiceOf(value: unknown, label?: unknown): Choice {
  const json = JSON.stringify(value);
  return { json, label: asString(label) || asString(value) || json };
}

function choicesOf(schema: JsonObject): Choice[] | undefined {
  if ('const' in schema) return [choiceOf(schema['const'], schema['title'])];
  const labels = asArray(schema['enumNames']);
  if (Array.isArray(schema['enum'])) return schema['enum'].map((value, index) => choiceOf(value, labels[index]));
  if (typesOf(schema).join() === 'boolean') return [choiceOf(true), choiceOf(false)];
  const options = alternativesOf(schema).map((option) => asObject(option) ?? {});
  const isEnumeration = options.length > 0 && options.every((option) => 'const' in option);
  return isEnumeration ? options.flatMap((option) => choicesOf(option) ?? []) : undefined;
}

function shapeOf(schema: JsonObject, root: unknown): Shape {
  const choices = choicesOf(schema);
  if (choices) return { kind: 'choice', choices };

  const required = new Set(asArray(schema['required']));
  const properties = Object.entries(asObject(schema['properties']) ?? {}).map(([name, property]) => ({
    name,
    schema: property,
    isRequired: required.has(name),
  }));
  if (properties.length > 0) return { kind: 'group', properties };

  const type = typesOf(schema).join();
  if (type === 'string') return { kind: 'text' };
  if (type === 'array' && isObject(schema['items']) && !('prefixItems' in schema)) {
    const item = flatten(schema['items'], root);
    const members = item['type'] === 'boolean' ? undefined : choicesOf(item);
    return members ? { kind: 'choices', choices: members } : { kind: 'list', item: schema['items'] };
  }
  const variants = alternativesOf(schema);
  return variants.length > 0 ? { kind: 'variants', variants } : { kind: 'json' };
}

function summaryOf(schema: JsonObject): string {
  const limits = Object.entries(LIMITS).flatMap(([keyword, sign]) => {
    const limit = schema[keyword];
    // Zod gives every integer the limits of a double, which say nothing.
    return typeof limit === 'number' && Math.abs(limit) < Number.MAX_SAFE_INTEGER ? `${sign} ${limit}` : [];
  });
  return [typesOf(schema).join(' or '), asString(schema['format']), ...limits].filter(Boolean).join(', ');
}

/** Reads one schema within `root`. Whatever it does not understand becomes a box for JSON. */
export function fieldModel(schema: unknown, root: unknown): FieldModel {
  const flat = flatten(schema, root);
  return {
    shape: shapeOf(flat, root),
    summary: summaryOf(flat),
    title: asString(flat['title']),
    description: asString(flat['description']),
    fallback: JSON.stringify(flat['default'] ?? undefined),
    isOpen: Boolean(flat['additionalProperties'] ?? flat['patternProperties']),
  };
}

/**
 * The arguments that a form starts with. An optional member is left out, as a host would leave it, so that the server
 * applies its own default. `fillsOptional` is for a form that a person answers, where defaults are suggestions.
 */
export function initialObject(schema: unknown, root = schema, { fillsOptional = false } = {}): string {
  // Each property is opened once, since a schema may require itself.
  const opened = new Set<unknown>();
  const fill = ({ shape }: FieldModel): string => {
    const members = (shape.kind === 'group' ? shape.properties : []).map(({ name, schema: own, isRequired }) => {
      const model = fieldModel(own, root);
      if (!isRequired) return [name, fillsOptional ? model.fallback : undefined] as const;
      const opens = model.shape.kind === 'group' && !opened.has(own);
      opened.add(own);
      return [name, preset(model) ?? (opens ? fill(model) : undefined)] as const;
    });
    return withMembers('{}', Object.fromEntries(members));
  };
  return fill(fieldModel(schema, root));
}

/** A required member's value, where there is nothing to ask. */
function preset({ shape, fallback }: FieldModel): string | undefined {
  if (shape.kind === 'list' || shape.kind === 'choices') return fallback ?? '[]';
  return fallback ?? (shape.kind === 'choice' && shape.choices.length === 1 ? shape.choices[0]?.json : undefined);
}

/** The value of something that the user has just added. */
export function initialJson(schema: unknown, root: unknown): string {
  const model = fieldModel(schema, root);
  const { shape } = model;
  if (shape.kind === 'group') return model.fallback ?? initialObject(schema, root);
  const blank = shape.kind === 'choice' ? shape.choices[0]?.json : shape.kind === 'text' ? '""' : undefined;
  return preset(model) ?? blank ?? 'null';
}
