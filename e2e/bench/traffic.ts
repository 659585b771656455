// Captures to measure on. They are written record by record, as a tap would, and are the same on every run.
import { createWriteStream } from 'node:fs';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';

type Chunk = [stream: 'stdin' | 'stdout' | 'stderr', text: string];
export type Traffic = (size: number) => Iterable<Chunk>;

const PHRASES = [
  'Light rain until the evening, then clearing from the west.',
  '東京は晴れのち曇り、最高気温は二十三度の見込みです。',
  'Wind "NNE" at 14 km/h;\ngusts of 30 near the coast.',
  '札幌では夜遅くから雪が降り、路面が凍結するでしょう ❄️',
  'See C:\\Users\\forecast\\données.txt for the full table.',
];

const RECORDS_PER_WRITE = 1000;

function phrase(index: number): string {
  return `${PHRASES[index % PHRASES.length]} (${index})`;
}

function message(stream: Chunk[0], body: object): Chunk {
  return [stream, `${JSON.stringify({ jsonrpc: '2.0', ...body })}\n`];
}

function call(id: number): Chunk {
  const params = { name: 'echo', arguments: { text: phrase(id), station: `RJ${id % 977}`, days: id % 7 } };
  return message('stdin', { id, method: 'tools/call', params });
}

function reply(id: number, text: string): Chunk {
  return message('stdout', { id, result: { content: [{ type: 'text', text }] } });
}

function* handshake(): Generator<Chunk> {
  const protocolVersion = '2025-11-25';
  const info = { name: 'bench', version: '1.0.0' };
  yield message('stdin', {
    id: 0,
    method: 'initialize',
    params: { protocolVersion, capabilities: {}, clientInfo: info },
  });
  yield message('stdout', {
    id: 0,
    result: { protocolVersion, capabilities: { tools: {}, logging: {} }, serverInfo: info },
  });
  yield message('stdin', { method: 'notifications/initialized' });
}

/** Tool calls and their replies, about 200 bytes each, with a log line now and then. */
export function* healthy(messages: number): Generator<Chunk> {
  yield* handshake();
  for (let id = 1; id <= messages / 2; id++) {
    yield call(id);
    if (id % 50 === 0) yield ['stderr', `[info] served ${id} calls: ${phrase(id)}\n`];
    yield reply(id, `${phrase(id)} ${phrase(id + 1)}`);
  }
}

/** Calls whose replies are what `programs/server.js` answers, but for every tenth. */
export function* echoed(calls: number): Generator<Chunk> {
  yield* handshake();
  for (let id = 1; id <= calls; id++) {
    yield call(id);
    yield reply(id, phrase(id % 10 === 0 ? id + 1 : id));
  }
}

/** Log lines on stdout, no two alike. */
export function* polluted(lines: number): Generator<Chunk> {
  yield* handshake();
  for (let line = 1; line <= lines; line++) {
    const text = `${phrase(line)} ${phrase(line + 1)}`.replaceAll('\n', ' ');
    yield ['stdout', `[debug] ${text}\n`];
  }
}

export function* unanswered(requests: number): Generator<Chunk> {
  yield* handshake();
  for (let id = 1; id <= requests; id++) yield call(id);
}

/** One reply of about this size, in the pieces that a pipe delivers. */
export function* largeReply(bytes: number): Generator<Chunk> {
  yield* handshake();
  yield call(1);
  const paragraph = PHRASES.join('\n');
  const [, line] = reply(1, paragraph.repeat(bytes / Buffer.byteLength(paragraph)));
  for (const [piece] of line.matchAll(/.{1,40000}/gsu)) yield ['stdout', piece];
}

/** Writes a finished capture, which goes on for a minute after its last chunk. */
export async function writeCapture(file: string, chunks: Iterable<Chunk>): Promise<void> {
  await pipeline(Readable.from(captureText(chunks)), createWriteStream(file));
}

function* captureText(chunks: Iterable<Chunk>): Generator<string> {
  const line = (record: object) => `${JSON.stringify(record)}\n`;
  const startedAt = '2026-01-01T00:00:00.000Z';
  let text = line({ format: 'stdioscope', version: 1, command: 'node', args: ['server.js'], startedAt });
  let records = 0;
  for (const [stream, chunk] of chunks) {
    text += line({ t: ++records * 20, stream, text: chunk });
    if (records % RECORDS_PER_WRITE > 0) continue;
    yield text;
    text = '';
  }
  const t = records * 20 + 60e6;
  yield text + line({ t, event: 'end', of: 'stdin' }) + line({ t, event: 'exit', code: 0, signal: null });
}
