import { z } from 'zod';

const frameSchema = z.object({
  file: z.string(),
  line: z.number(),
  column: z.number().optional(),
  /** Source lines around `line`. */
  snippet: z.object({ firstLine: z.number(), lines: z.array(z.string()) }).optional(),
});

export const sourceLocationSchema = frameSchema.extend({
  /** Set when the writer is a dependency. */
  package: z.string().optional(),
  /** The nearest frame of the user's own code, when the writer is a dependency. */
  caller: frameSchema.optional(),
});

/** What a traced rerun learned about the code behind a finding's bytes. */
export const sourceEvent = z.object({
  event: z.literal('source'),
  /** The id of the finding. */
  finding: z.string(),
  source: sourceLocationSchema.optional(),
  /** What is known and what to try, when no line can be named. */
  note: z.string().optional(),
});

export type SourceFrame = z.infer<typeof frameSchema>;
export type SourceLocation = z.infer<typeof sourceLocationSchema>;
