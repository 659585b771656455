import fc from 'fast-check';
import { expect, test } from 'vitest';
import { arrayText, compact, itemsOf, membersOf, withMembers } from './json-text.ts';

const SEEDED = { seed: 1, numRuns: 200 };

test('taking JSON apart and putting it together changes nothing but white space', () => {
  fc.assert(
    fc.property(fc.dictionary(fc.string(), fc.jsonValue()), fc.array(fc.jsonValue()), (object, array) => {
      expect(compact(withMembers(JSON.stringify(object, null, 2), {}))).toBe(JSON.stringify(object));
      expect(compact(arrayText(itemsOf(JSON.stringify(array, null, '\t'))))).toBe(JSON.stringify(array));
    }),
    SEEDED,
  );
});

test('members are set and removed in place, and numbers keep their spelling', () => {
  const changed = withMembers('{"a":1.0,"b":2,"c":9007199254740993}', { d: '4', b: undefined, a: '1e3' });
  expect(changed).toBe('{"a":1e3,"c":9007199254740993,"d":4}');
});

test('a value of another type has no parts', () => {
  expect([membersOf('[1]').size, membersOf().size, itemsOf('{"a":1}')]).toEqual([0, 0, []]);
});
