import { z } from 'zod';
import { findingSchema } from '../report/finding.ts';

/** Salted fingerprints of environment values, by which a later export recognises them. */
export const fingerprintSetSchema = z.object({
  salt: z.string(),
  values: z.array(z.object({ length: z.number(), digest: z.string() })),
});

/** A finding whose evidence an export had to remove. It stands in for any finding with the same id. */
export const redactedFindingEvent = z.object({ event: z.literal('finding'), finding: findingSchema });

export type FingerprintSet = z.infer<typeof fingerprintSetSchema>;
