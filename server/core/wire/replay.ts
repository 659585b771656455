import { z } from 'zod';
import type { Comparison } from '../compare/comparison.ts';

/** A value that an export removed, and that a replay has to send. */
export interface Blank {
  name: string;
  /** Where it first stands. Backticks enclose code. */
  where: string;
}

/** What a replay would do, for the user to agree to. */
export interface ReplayPreview {
  /** The requests beyond the handshake and the lists, by name. */
  calls: { name: string; count: number }[];
  blanks: Blank[];
}

export const replayRequestSchema = z.object({
  all: z.boolean().default(false),
  /** By the name of a blank. */
  values: z.record(z.string(), z.string()).default({}),
  /** Whether a blank without a value is sent as its placeholder. */
  allowsMissing: z.boolean().default(false),
});

export type ReplayRequest = z.input<typeof replayRequestSchema>;

/** An empty command means that nothing is built. */
export const buildRequestSchema = z.object({ build: z.string().trim() });

export interface BuildFailure {
  command: string;
  /** "exited with code 2". */
  ending: string;
  /** The end of what it printed. */
  output: string;
}

export interface WatchStatus {
  phase: 'waiting' | 'building' | 'replaying';
  folders: string[];
  build: string | undefined;
  /** The files whose saving caused the latest rerun. */
  saved: string[];
  buildFailure?: BuildFailure;
  /** Why the latest rerun could not be made. */
  problem?: string;
}

export const compareRequestSchema = z.object({ other: z.string() });

export interface PublishedComparison {
  before: { id: string; title: string; startedAt: string };
  /** Null until the later capture has been played. */
  comparison: Comparison | null;
}

/** The features under which a capture publishes these. */
export const WATCH = 'watch';
export const COMPARISON = 'comparison';
