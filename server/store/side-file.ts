import { readFileSync } from 'node:fs';
import type { EventRecord } from '../core/capture/format.ts';
import { parseRecord } from '../core/capture/parse-record.ts';

/** A capture has one writer, so evidence about one that another process is writing is kept beside it. */
export function sideFileOf(file: string): string {
  return `${file}.evidence`;
}

export function readSideFile(file: string): EventRecord[] {
  try {
    return readFileSync(sideFileOf(file), 'utf8')
      .split('\n')
      .map(parseRecord)
      .filter((record) => record !== undefined && 'event' in record);
  } catch {
    return [];
  }
}
