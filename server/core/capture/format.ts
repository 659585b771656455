import type { CaptureEvent } from './events.ts';
import type { CaptureHeader } from './header.ts';

export const FORMAT_NAME = 'stdioscope';
export const FORMAT_VERSION = 1;
export const DEFAULT_TIMEOUT_MS = 30_000;

/** How long to wait for what should follow at once, such as the rest of a line. */
export const SETTLE_MS = 250;

export const HANDSHAKES = ['auto', 'legacy', 'modern', 'probe', 'none'] as const;
export type Handshake = (typeof HANDSHAKES)[number];

export const STREAMS = ['stdin', 'stdout', 'stderr'] as const;
export type Stream = (typeof STREAMS)[number];

/** Bytes as one read returned them. `t` is microseconds since the start. */
export type ChunkRecord = { t: number; stream: Stream } & ({ text: string } | { base64: string });
export type EventRecord = { t: number } & CaptureEvent;
export type CaptureRecord = ChunkRecord | EventRecord;

/** One line of a capture file, with its newline. */
export function encodeRecord(record: CaptureHeader | CaptureRecord): string {
  return `${JSON.stringify(record)}\n`;
}
