import { z } from 'zod';
import { artifactEvent, redactedFindingEvent } from '../redaction/evidence.ts';
import { hostEnvironmentEvent } from './host-environment-event.ts';
import { STREAMS } from './format.ts';
import { sourceEvent } from './source-event.ts';

const spawnFailedEvent = z.object({
  event: z.literal('spawn-failed'),
  /** The system's error code, such as `ENOENT`. */
  code: z.string(),
  reason: z.enum([
    'cwd-missing',
    'command-missing',
    'arguments-in-command',
    'directory',
    'not-executable',
    'crlf-shebang',
    'interpreter-missing',
    'unknown',
  ]),
  /** The file that the command resolved to, or where a missing command was found outside `PATH`. */
  file: z.string().optional(),
  interpreter: z.string().optional(),
});

/** What a follow-up run learned about a silence. */
const experimentEvent = z.object({
  event: z.literal('experiment'),
  /** Wait longer with stdin open; send LSP headers; send the other era's handshake. */
  trial: z.enum(['wait', 'content-length', 'other-era']),
  outcome: z.enum(['answered', 'answered-at-eof', 'silent']),
  afterMs: z.number(),
});

export const eventSchema = z.discriminatedUnion('event', [
  z.object({ event: z.literal('spawn'), pid: z.number() }),
  spawnFailedEvent,
  /** The writing side closed a stream. */
  z.object({ event: z.literal('end'), of: z.enum(STREAMS) }),
  /** The client, the host or the user sent the server a signal. */
  z.object({ event: z.literal('signal'), signal: z.string() }),
  z.object({
    event: z.literal('exit'),
    code: z.number().nullable().default(null),
    signal: z.string().nullable().default(null),
  }),
  /** Time passed and nothing else happened. */
  z.object({ event: z.literal('tick') }),
  /** Traffic was not recorded, or its record is damaged. `isTorn` marks a last line that a kill cut short. */
  z.object({ event: z.literal('gap'), reason: z.string(), isTorn: z.boolean().optional() }),
  z.object({ event: z.literal('runtime'), name: z.string(), version: z.string() }),
  z.object({ event: z.literal('stale-build'), built: z.string(), source: z.string(), behindMs: z.number() }),
  experimentEvent,
  sourceEvent,
  hostEnvironmentEvent,
  redactedFindingEvent,
  artifactEvent,
]);

export type CaptureEvent = z.infer<typeof eventSchema>;
export type EventOf<Name extends CaptureEvent['event']> = Extract<CaptureEvent, { event: Name }>;
