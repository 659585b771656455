import { z } from 'zod';
import { fingerprintSetSchema } from '../redaction/evidence.ts';
import { DEFAULT_TIMEOUT_MS, FORMAT_NAME, FORMAT_VERSION, HANDSHAKES } from './format.ts';

export const headerSchema = z.object({
  format: z.literal(FORMAT_NAME),
  version: z.literal(FORMAT_VERSION),
  command: z.string().default(''),
  args: z.array(z.string()).default([]),
  cwd: z.string().default(''),
  /** ISO 8601. */
  startedAt: z.string().default(''),
  /** Who the client was: our own (`launch`), or a real host (`tap`). */
  origin: z.enum(['launch', 'tap']).default('launch'),
  /** As Node names it: `linux`, `darwin`, `win32`. */
  platform: z.string().default(''),
  /** The process that writes the file. The capture is live while it runs and no exit is recorded. */
  writerPid: z.number().optional(),
  timeoutMs: z.number().positive().default(DEFAULT_TIMEOUT_MS),
  /** How our own client opened the session. */
  handshake: z.enum(HANDSHAKES).optional(),
  envNames: z.array(z.string()).default([]),
  /** The variables that the user or a host's config set for this server. */
  configuredEnvNames: z.array(z.string()).default([]),
  /** The value of `PATH`, the only one that is stored. */
  path: z.string().optional(),
  /** The host whose config or environment the launch came from. */
  host: z
    .object({ id: z.string(), name: z.string(), server: z.string().optional(), config: z.string().optional() })
    .optional(),
  /** The file name of the capture that this one replays. */
  replayOf: z.string().optional(),
  fingerprints: fingerprintSetSchema.optional(),
  /** Present on an export: how much it removed. */
  redacted: z.enum(['default', 'keep-content', 'structure-only']).optional(),
});

export type CaptureHeader = z.infer<typeof headerSchema>;
