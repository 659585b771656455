import type { CaptureEvent } from '../capture/events.ts';
import { DEFAULT_TIMEOUT_MS, type Stream } from '../capture/format.ts';
import { story } from './story.ts';
import type { Recorded } from '../compare/recorded.ts';

export type Entry = readonly [Stream, string] | CaptureEvent | { waitMs: number };

export const line = (message: object): string => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`;

/** Spaced and ordered as no serialiser of ours would. */
export const INITIALIZE =
  '{"method": "initialize", "params": {"protocolVersion": "2025-06-18", "capabilities": {"roots": {}}, "clientInfo": {"name": "ホスト", "version": "1"}}, "jsonrpc": "2.0", "id": 0}\r\n';
export const INITIALIZED = '{"method": "notifications/initialized", "jsonrpc": "2.0"}\n';

export const welcome = (changes = {}): string =>
  line({
    id: 0,
    result: {
      protocolVersion: '2025-06-18',
      capabilities: { tools: {} },
      serverInfo: { name: 'shop', version: '1' },
      ...changes,
    },
  });

export const HOST_HANDSHAKE = [
  ['stdin', INITIALIZE],
  ['stdout', welcome()],
  ['stdin', INITIALIZED],
] as const;

/** A capture of these entries, a millisecond apart. */
export function recording(entries: readonly Entry[], header = {}): Recorded {
  const told = story({ args: [], timeoutMs: DEFAULT_TIMEOUT_MS, ...header });
  for (const entry of entries) {
    if ('waitMs' in entry) told.wait(entry.waitMs);
    else if ('event' in entry) told.event(entry.event, entry);
    else told.write(...entry);
  }
  const capture = told.capture();
  return { capture, analysis: capture.analysis };
}
