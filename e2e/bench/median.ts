export function median(values: number[]): number | undefined {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

/** One sample from many short timings. */
export async function medianOf(times: number, time: (turn: number) => Promise<number>): Promise<{ ms: number }> {
  const timings: number[] = [];
  while (timings.length < times) timings.push(await time(timings.length + 1));
  return { ms: median(timings) ?? NaN };
}
