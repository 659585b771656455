import type { Workbench } from './workbench.ts';

/** One run of the product or of its baseline. */
export interface Sample {
  ms: number;
  peakMb?: number;
  /** The longest time for which the page's main thread was busy. */
  longestTaskMs?: number;
}

export type Measure = () => Promise<Sample>;

/** Upper bounds, on the medians. */
export interface Target extends Partial<Sample> {
  /** The product's time over the baseline's. */
  ratio?: number;
  /** The product's time less the baseline's. */
  extraMs?: number;
}

export interface Row {
  name: string;
  work: string;
  baseline: string;
  target: Target;
  /** Fewer than usual, where the target is so wide that one run settles it. */
  rounds?: number;
  /** Makes the inputs. A measure throws if its work came out wrong: a fast wrong answer is no result. */
  prepare(bench: Workbench): Measures | Promise<Measures>;
}

export interface Measures {
  product: Measure;
  baseline: Measure;
}

export interface Result {
  row: Row;
  product: Sample;
  baseline: Sample;
}

/** A row for "nothing grows faster than its input": the same work at its usual size and at ten times that. */
export function scalingRow(
  { name, work, unit, usual }: { name: string; work: string; unit: string; usual: number },
  prepare: (bench: Workbench, size: number) => Measure | Promise<Measure>,
): Row {
  const count = (size: number) => `${size.toLocaleString('en')} ${unit}`;
  return {
    name,
    work: `${work}, ${count(usual * 10)}`,
    baseline: count(usual),
    target: { ratio: 10 },
    rounds: 1,
    prepare: async (bench) => ({ baseline: await prepare(bench, usual), product: await prepare(bench, usual * 10) }),
  };
}
