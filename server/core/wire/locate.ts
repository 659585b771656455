import { z } from 'zod';

export const locateRequestSchema = z.object({ finding: z.string(), repeatsCalls: z.boolean() });
export type LocateRequest = z.infer<typeof locateRequestSchema>;

/** The calls that came before a finding's bytes. They may have side effects, so the user decides about repeating them. */
export interface LocatePlan {
  calls: string[];
}

/** The feature that is true while a traced run is under way. */
export const LOCATING = 'locate';
