import { z } from 'zod';
import { findingSchema } from '../report/finding.ts';

/** Salted fingerprints of environment values, by which a later export recognises them. */
export const fingerprintSetSchema = z.object({
  salt: z.string(),
  values: z.array(z.object({ length: z.int().positive(), anchor: z.int(), check: z.int(), digest: z.string() })),
});

/** A finding whose evidence an export had to remove. It stands in for any finding with the same id. */
export const redactedFindingEvent = z.object({ event: z.literal('finding'), finding: findingSchema });

/** A finding that only the removals caused, such as a placeholder that breaks a tool's output schema. It is not reported. */
export const artifactEvent = z.object({ event: z.literal('artifact'), finding: z.string() });

export type FingerprintSet = z.infer<typeof fingerprintSetSchema>;
