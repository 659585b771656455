import { fileURLToPath } from 'node:url';
import { isRunning } from '../support/is-running.ts';
import { recorded } from '../support/recorded.ts';
import { expect } from '../support/test.ts';

/** The arguments that launch `server.js` with one of its faults. */
export function faulty(fault: string, size = 0): string[] {
  return ['--', process.execPath, fileURLToPath(new URL('server.js', import.meta.url)), fault, String(size)];
}

/** Waits until every process that announced itself in the capture is gone. */
export async function expectNoneLeft(capture: string | undefined, processes: number): Promise<void> {
  const log = recorded(capture).bytes('stderr').toString();
  const pids = [...log.matchAll(/^pid (\d+)$/gm)].map(([, pid]) => Number(pid));
  expect(pids).toHaveLength(processes);
  await expect.poll(() => pids.filter(isRunning)).toEqual([]);
}

/** The numbers that the server has counted in the capture, which must run from 1 with none missing. */
export function countedIn(capture: string | undefined): number {
  const stdout = recorded(capture).bytes('stdout').toString();
  const numbers = [...stdout.matchAll(/"data":(\d+)\}/g)].map(([, number]) => Number(number));
  expect(numbers).toEqual(numbers.map((_, index) => index + 1));
  return numbers.length;
}
