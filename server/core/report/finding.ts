import { z } from 'zod';
import { STREAMS } from '../capture/format.ts';
import { sourceLocationSchema } from '../capture/source-event.ts';

const clientReactionSchema = z.object({
  client: z.string(),
  version: z.string(),
  reaction: z.enum(['accepts', 'ignores', 'logs', 'hangs', 'logs-and-hangs', 'disconnects']),
  /** Whether the client was run, read from its source, or inferred from a dependency's usual behaviour. */
  basis: z.enum(['ran', 'read', 'inferred']),
  /** The error text that the client's user will have seen. */
  says: z.string().optional(),
});

/** The offending bytes with a little of their line, as wire text. */
const excerptSchema = z.object({ before: z.string(), marked: z.string(), after: z.string() });

export const findingSchema = z.object({
  /** Unique in a report, and the same for the same fault in another run. */
  id: z.string(),
  rule: z.string(),
  severity: z.enum(['error', 'warning', 'info']),
  /** `message` and `fix` are plain text in which backticks enclose code. */
  message: z.string(),
  fix: z.string(),
  stream: z.enum(STREAMS).optional(),
  line: z.number().optional(),
  offset: z.number().optional(),
  length: z.number().optional(),
  excerpt: excerptSchema.optional(),
  /** The timeline row and the time of the first evidence. */
  row: z.number().optional(),
  timeUs: z.number(),
  count: z.number(),
  method: z.string().optional(),
  requestId: z.union([z.string(), z.number()]).optional(),
  causedBy: z.string().optional(),
  /** Whether it destroyed or prevented an answer. */
  isBlocking: z.boolean(),
  source: sourceLocationSchema.optional(),
  sourceNote: z.string().optional(),
  clients: z.array(clientReactionSchema).optional(),
});

export type Finding = z.infer<typeof findingSchema>;
export type Severity = Finding['severity'];
export type Excerpt = z.infer<typeof excerptSchema>;
export type ClientReaction = z.infer<typeof clientReactionSchema>;

export const STAGES = ['Launch', 'Process', 'Clean stdout', 'Framing', 'Handshake', 'Lists', 'Tool call'] as const;
export type Stage = (typeof STAGES)[number];

export interface ChecklistStep {
  stage: Stage;
  state: 'passed' | 'warned' | 'failed' | 'pending' | 'untried';
  /** The id of the finding that it failed or warned on. */
  finding?: string;
}

export interface Report {
  verdict: Finding | null;
  /** The verdict first, then the other root causes, then what follows from them. */
  findings: Finding[];
  checklist: ChecklistStep[];
}
