import fc from 'fast-check';
import { expect, test } from 'vitest';
import { layOutSpans } from './span-layout.ts';

const span = (startUs: number, durationUs: number, method = 'a') =>
  ({ row: startUs, method, startUs, durationUs, state: 'answered', isError: false }) as const;

test("an hour's pause leaves the requests most of the width, in proportion", () => {
  const [first, second] = layOutSpans([span(0, 3000, 'a'), span(3600e6, 1000, 'b')]).flatMap(({ bars }) => bars);
  expect(first.width).toBeGreaterThan(0.7);
  expect(first.width / second.width).toBeCloseTo(3);
  expect(second.left).toBeGreaterThan(first.width);
});

test('every request has a bar within the width, in a bounded number of lanes', () => {
  const times = fc.array(fc.tuple(fc.nat(1e7), fc.nat(1e6), fc.nat(30)), { maxLength: 40, size: 'max' });
  fc.assert(
    fc.property(times, (entries) => {
      const spans = entries
        .toSorted(([a], [b]) => a - b)
        .map(([start, length, method]) => span(start, length, `m${method}`));
      const lanes = layOutSpans(spans);
      const bars = lanes.flatMap((lane) => lane.bars);
      expect(lanes.length).toBeLessThanOrEqual(11);
      expect(bars).toHaveLength(spans.length);
      expect(bars.filter(({ left, width }) => !(left > -1e-6 && left + width < 1 + 1e-6))).toEqual([]);
    }),
    { seed: 1 },
  );
});
