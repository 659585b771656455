import fc from 'fast-check';
import { expect, test } from 'vitest';
import { smallestSubset } from './smallest-subset.ts';

const items = Array.from({ length: 64 }, (_, index) => index);

test('finds exactly the needed items, in few tests', async () => {
  await fc.assert(
    fc.asyncProperty(fc.subarray(items, { minLength: 1, maxLength: 4 }), async (needed) => {
      let tests = 0;
      const found = await smallestSubset(items, async (subset) => {
        tests += 1;
        return needed.every((item) => subset.includes(item));
      });
      expect(found).toEqual(needed);
      expect(tests).toBeLessThanOrEqual(12 * needed.length);
    }),
    { seed: 1 },
  );
});

test('of two items that would each do, takes the first', async () => {
  expect(await smallestSubset(items, async (subset) => subset.includes(40) || subset.includes(7))).toEqual([7]);
});
