import { median } from './median.ts';
import type { Result, Row, Sample } from './row.ts';
import { Workbench } from './workbench.ts';

/** Runs a row and its baseline in turns, so that a change in the machine's speed falls on both. */
export async function runRow(row: Row, rounds: number): Promise<Result> {
  const bench = new Workbench();
  try {
    const measures = await row.prepare(bench);
    const product: Sample[] = [];
    const baseline: Sample[] = [];
    for (let round = 0; round < rounds; round++) {
      baseline.push(await measures.baseline());
      await bench.reset();
      product.push(await measures.product());
      await bench.reset();
    }
    return { row, product: medianSample(product), baseline: medianSample(baseline) };
  } finally {
    await bench.dispose();
  }
}

function medianSample(samples: Sample[]): Sample {
  const of = (field: keyof Sample) => median(samples.flatMap((sample) => sample[field] ?? []));
  return { ms: of('ms') ?? NaN, peakMb: of('peakMb'), longestTaskMs: of('longestTaskMs') };
}
