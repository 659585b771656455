import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { isWithin } from './paths.ts';

export function dataFolder(): string {
  return resolve(process.env['STDIOSCOPE_HOME'] || envPaths('stdioscope', { suffix: '' }).data);
}

export function capturesFolder(home = dataFolder()): string {
  return join(home, 'captures');
}

export function isInDataFolder(file: string): boolean {
  return isWithin(file, dataFolder());
}

let capturesNamed = 0;

/** A fresh file name that sorts by time. Creates the folder. */
export function newCaptureFile(folder = capturesFolder()): string {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const time = new Date().toISOString().replaceAll(/[-:]|\..*/g, '');
  return join(folder, `${time}-${process.pid}-${++capturesNamed}.jsonl`);
}
