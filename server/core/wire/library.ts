import type { Severity } from '../report/finding.ts';

export const MAX_NAME_LENGTH = 200;

export interface CaptureEntry {
  id: string;
  name: string | undefined;
  commandLine: string;
  cwd: string;
  /** The name of the host that it was tapped under, or launched as. */
  host?: string;
  origin: 'launch' | 'tap' | 'import';
  startedAt: string;
  /** With its side files. */
  sizeBytes: number;
  isLive: boolean;
  /** Null when nothing is wrong. Absent from a capture that is too large to judge for a list. */
  verdict?: { rule: string; severity: Severity } | null;
  /** Why it cannot be opened. */
  problem?: string;
}

export interface CaptureList {
  /** The live ones first, then the newest. */
  captures: CaptureEntry[];
  /** How many matched, before the limit. */
  matchCount: number;
  totalCount: number;
  totalBytes: number;
  folder: string;
}
