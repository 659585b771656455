import { fingerprintEnvironment } from '../../process/environment-fingerprints.ts';
import { Capture } from '../capture/capture.ts';
import { toChunk } from '../capture/chunk.ts';
import type { CaptureEvent } from '../capture/events.ts';
import { type CaptureRecord, encodeRecord, type Stream, STREAMS } from '../capture/format.ts';
import { type CaptureHeader, headerSchema } from '../capture/header.ts';
import { RecordReader } from '../capture/record-reader.ts';
import { joinBytes, toBytes, toWireText } from '../text/wire-text.ts';
import type { RedactionOptions } from '../redaction/options.ts';
import { redactCapture } from '../redaction/redact-capture.ts';

/** Wire text on a stream, or an event. */
export type Step = [Stream, string] | CaptureEvent;

export interface Setting extends Partial<RedactionOptions> {
  header?: Partial<CaptureHeader>;
  /** Variables that were configured for the server. */
  env?: Record<string, string>;
  /** Writes are cut into chunks of this many bytes. */
  chunkBytes?: number;
}

export const line = (message: object) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`;
export const call = (id: number, args: unknown) =>
  line({ id, method: 'tools/call', params: { name: 'get_forecast', arguments: args } });
export const answer = (id: number, text: string) => line({ id, result: { content: [{ type: 'text', text }] } });

/** With each placeholder shortened to its kind. */
export const brief = (text: string) => text.replaceAll(/REDACTED-([a-z]+)-\d+/g, '‹$1›');

export const HANDSHAKE: Step[] = [
  [
    'stdin',
    line({
      id: 0,
      method: 'initialize',
      params: { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'host', version: '1.0.0' } },
    }),
  ],
  [
    'stdout',
    line({
      id: 0,
      result: {
        protocolVersion: '2025-11-25',
        capabilities: { tools: {}, logging: {}, resources: {}, prompts: {} },
        serverInfo: { name: 'weather', version: '1.0.0' },
      },
    }),
  ],
  ['stdin', line({ method: 'notifications/initialized' })],
];

export function captureFile(
  steps: readonly Step[],
  { header, env = {}, chunkBytes = Infinity }: Setting = {},
): Uint8Array {
  const fingerprints = fingerprintEnvironment({
    command: '',
    args: [],
    cwd: '/nowhere',
    env,
    configuredEnvNames: Object.keys(env),
  });
  const lines = [
    encodeRecord(headerSchema.parse({ format: 'stdioscope', version: 1, command: 'node', fingerprints, ...header })),
  ];
  for (const [index, step] of steps.entries()) {
    const t = index * 1000;
    if (!Array.isArray(step)) lines.push(encodeRecord({ t, ...step }));
    const bytes = toBytes(Array.isArray(step) ? step[1] : '');
    for (let at = 0; at < bytes.length && Array.isArray(step); at += chunkBytes) {
      lines.push(encodeRecord(toChunk(t, step[0], toWireText(bytes.subarray(at, at + chunkBytes)))));
    }
  }
  return toBytes(lines.join(''));
}

export async function shareFile(original: Uint8Array, { mode = 'default', redact = [], keep = [] }: Setting = {}) {
  const written: Uint8Array[] = [];
  const { analysis } = Capture.of(original);
  const readRecords = (record: (record: CaptureRecord) => void) => {
    const reader = new RecordReader({ header() {}, record });
    reader.write(original);
    return Promise.resolve(reader.end());
  };
  const redaction = await redactCapture(
    { header: analysis!.header, findings: analysis!.report().findings, readRecords },
    {
      write: (bytes) => written.push(bytes),
      read: (position, length) => joinBytes(written).subarray(position, position + length),
    },
    { mode, redact, keep },
  );
  const bytes = joinBytes(written);
  const capture = Capture.of(bytes);
  const [stdin = '', stdout = '', stderr = ''] = STREAMS.map((stream) => capture.readText(stream, 0, Infinity));
  const file = toWireText(bytes);
  return {
    ...redaction,
    bytes,
    file,
    stdin,
    stdout,
    stderr,
    /** All that a reader of the export can get at. */
    everything: [file, stdin, stdout, stderr].join('\n').replaceAll('\0', ''),
    header: capture.analysis?.header,
    report: capture.analysis?.report(),
    originalReport: analysis?.report(),
  };
}

export function share(steps: readonly Step[], setting: Setting = {}) {
  return shareFile(captureFile(steps, setting), setting);
}
