import fc from 'fast-check';
import { expect, test } from 'vitest';
import { schemaProblem } from './schema-problem.ts';
import { fieldModel, initialJson, initialObject } from './schema-shape.ts';
import { variantFor, variantLabel } from './variants.ts';

const STRING = { type: 'string' };
const ROOT = {
  $defs: {
    Unit: { enum: ['c', 'f'] },
    Loop: { $ref: '#/$defs/Loop' },
    Tree: { type: 'object', properties: { child: { $ref: '#/$defs/Tree' } }, required: ['child'] },
  },
};

test.each([
  [STRING, 'text'],
  [{ type: ['string', 'null'] }, 'text'],
  [{ anyOf: [STRING, { type: 'null' }], default: null }, 'text'],
  [{ type: 'integer' }, 'json'],
  [{ type: 'boolean' }, 'choice'],
  [{ allOf: [{ $ref: '#/$defs/Unit' }] }, 'choice'],
  [{ type: 'string', oneOf: [{ const: 'a', title: 'A' }, { const: 'b' }] }, 'choice'],
  [{ type: 'array', items: { $ref: '#/$defs/Unit' } }, 'choices'],
  [{ type: 'array', items: STRING }, 'list'],
  [{ type: 'array', prefixItems: [STRING], items: STRING }, 'json'],
  [{ $ref: '#/$defs/Tree' }, 'group'],
  [{ type: 'object', additionalProperties: STRING }, 'json'],
  [{ anyOf: [STRING, { type: 'number' }] }, 'variants'],
  [{ $ref: '#/$defs/Loop' }, 'json'],
  [{ $ref: 'other.json#/a' }, 'json'],
  [true, 'json'],
])('%j is %s', (schema, kind) => {
  expect(fieldModel(schema, ROOT).shape.kind).toBe(kind);
});

test('a form starts with only what is required and known', () => {
  const schema = {
    properties: {
      a: { default: 1 },
      b: { default: 2 },
      c: STRING,
      d: { const: 'x' },
      e: { type: 'array', items: STRING },
    },
    required: ['a', 'c', 'd', 'e'],
  };
  expect(initialObject(schema)).toBe('{"a":1,"d":"x","e":[]}');
  expect(initialObject(schema, schema, { fillsOptional: true })).toBe('{"a":1,"b":2,"d":"x","e":[]}');
  expect(initialJson({ $ref: '#/$defs/Tree' }, ROOT)).toBe('{"child":{}}');
});

test('alternatives are told apart by their tag, or else by fit', () => {
  const tagged = ['circle', 'square'].map((kind) => ({
    properties: { kind: { const: kind }, size: STRING },
    required: ['size'],
  }));
  expect([variantLabel(tagged[1], ROOT), variantFor(tagged, ROOT, '{"kind":"square"}')]).toEqual(['kind: "square"', 1]);
  expect(variantFor([{ type: 'number' }, { $ref: '#/$defs/Unit' }], ROOT, '"f"')).toBe(1);
});

test.each([
  [{}, '`都市` is required.'],
  [{ 都市: { days: 'x' } }, '`都市.days`: The value type "string" is invalid. Expected "number".'],
  [{ 都市: { days: 1 } }, undefined],
])('the problem with %j', (value, expected) => {
  const schema = { properties: { 都市: { properties: { days: { type: 'number' } } } }, required: ['都市'] };
  expect(schemaProblem(schema, value)).toBe(expected);
});

test('no schema, however wrong, throws or starts as invalid JSON', () => {
  const keyword = fc.constantFrom(
    'type',
    'properties',
    'items',
    'enum',
    'const',
    'anyOf',
    'allOf',
    '$ref',
    'required',
    'default',
  );
  const { schema } = fc.letrec((tie) => ({
    schema: fc.dictionary(
      keyword,
      fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom('#', 'array', 'object'),
        fc.jsonValue({ maxDepth: 1 }),
        tie('schema'),
        fc.array(tie('schema'), { maxLength: 3 }),
      ),
      { maxKeys: 4 },
    ),
  }));
  fc.assert(
    fc.property(schema, (wrong) => {
      schemaProblem(wrong, {});
      expect(() => JSON.parse(initialJson(wrong, wrong))).not.toThrow();
    }),
    { seed: 1, numRuns: 300 },
  );
});
