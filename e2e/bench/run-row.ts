import { median } from './median.ts';
import type { Result, Row, Sample } from './row.ts';
import type { Workbench } from './workbench.ts';

/** Runs a row and its baseline in turns, so that a change in the machine's speed falls on both. */
export async function runRow(bench: Workbench, row: Row, rounds: number): Promise<Result> {
  const measures = await row.prepare(bench);
  const samples = { baseline: [] as Sample[], product: [] as Sample[] };
  for (let round = 0; round < rounds; round++) {
    for (const side of ['baseline', 'product'] as const) {
      samples[side].push(await measures[side]().finally(() => bench.reset()));
    }
  }
  return { row, product: medianSample(samples.product), baseline: medianSample(samples.baseline) };
}

function medianSample(samples: Sample[]): Sample {
  const of = (field: keyof Sample) => median(samples.flatMap((sample) => sample[field] ?? []));
  return { ms: of('ms') ?? NaN, peakMb: of('peakMb'), longestTaskMs: of('longestTaskMs') };
}
