import { type BigIntStats, statSync } from 'node:fs';
import { isAbsolute, relative, sep } from 'node:path';

/** Undefined for a path that cannot be reached, whatever the reason. */
export function statOf(path: string): BigIntStats | undefined {
  try {
    // A file's number on Windows is too large for anything else.
    return statSync(path, { bigint: true });
  } catch {
    return undefined;
  }
}

/** Also through a link, or in another case. */
export function isSameFile(one: string, other: string): boolean {
  const [a, b] = [statOf(one), statOf(other)];
  return a !== undefined && a.dev === b?.dev && a.ino === b.ino;
}

/** A folder is within itself. */
export function isWithin(path: string, folder: string): boolean {
  const steps = relative(folder, path);
  return !isAbsolute(steps) && steps.split(sep)[0] !== '..';
}
