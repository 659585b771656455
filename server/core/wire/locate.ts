import { z } from 'zod';

export const locateRequestSchema = z.object({ finding: z.string(), repeatsCalls: z.boolean() });
export type LocateRequest = z.infer<typeof locateRequestSchema>;

/** The calls that came before a finding's bytes. They may have side effects, so the user decides about repeating them. */
export interface LocatePlan {
  calls: string[];
}

/** Published under the name `locate`. */
export interface LocateProgress {
  isRunning: boolean;
}
