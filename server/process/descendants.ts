import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';

type ChildrenOf = (pid: number) => number[];

const numbersIn = (text: string): number[] => (text.match(/\d+/g) ?? []).map(Number);

function childrenFromProc(pid: number): number[] {
  try {
    const tasks = `/proc/${pid}/task`;
    return readdirSync(tasks).flatMap((task) => numbersIn(readFileSync(`${tasks}/${task}/children`, 'utf8')));
  } catch {
    return [];
  }
}

function childrenFromPs(): ChildrenOf {
  const { stdout, error } = spawnSync('/bin/ps', ['-A', '-o', 'pid=', '-o', 'ppid='], { encoding: 'utf8' });
  const rows = error ? [] : stdout.split('\n').map(numbersIn);
  return (pid) => rows.flatMap(([child, parent]) => (child !== undefined && parent === pid ? [child] : []));
}

/** The processes below one, as far as their parents still run. Not for Windows. */
export function descendantsOf(pid: number): number[] {
  const childrenOf = process.platform === 'linux' ? childrenFromProc : childrenFromPs();
  const found = new Set(childrenOf(pid));
  for (const parent of found) for (const child of childrenOf(parent)) found.add(child);
  return [...found];
}
