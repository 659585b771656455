import { Capture } from '../../capture/capture.ts';
import type { CaptureEvent } from '../../capture/events.ts';
import type { Stream } from '../../capture/format.ts';
import type { Recorded } from '../recorded.ts';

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
  let t = 0;
  const records = entries.map((entry) => {
    t += 1000 * ('waitMs' in entry ? entry.waitMs : 1);
    if ('waitMs' in entry) return { t, event: 'tick' };
    return 'event' in entry ? { t, ...entry } : { t, stream: entry[0], text: entry[1] };
  });
  const lines = [{ format: 'stdioscope', version: 1, command: 'node', ...header }, ...records];
  const capture = Capture.of(new TextEncoder().encode(lines.map((record) => `${JSON.stringify(record)}\n`).join('')));
  if (!capture.analysis) throw new Error('The header was not read.');
  return { capture, analysis: capture.analysis };
}
