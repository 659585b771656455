import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { embed } from '../core/capture/embedded.ts';
import { temporaryFolder } from './testing/temporary-folder.ts';
import { FollowedCapture } from './followed-capture.ts';
import { sideFileOf } from './side-file.ts';

const lines = (...records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');
const HEADER = { format: 'stdioscope', version: 1 };
const liveHeader = () => ({
  ...HEADER,
  writerPid: process.pid,
  platform: process.platform,
  startedAt: new Date().toISOString(),
});
const STRAY = { t: 5, stream: 'stdout', text: '起動\n' };
const EXIT = { t: 9, event: 'exit', code: 0 };
const EVIDENCE = { event: 'runtime', name: 'node', version: '22' };

afterEach(() => vi.unstubAllEnvs());

function save(content, { isOurs = true } = {}) {
  const folder = temporaryFolder();
  vi.stubEnv('STDIOSCOPE_HOME', isOurs ? folder : `${folder}-other`);
  writeFileSync(join(folder, 'a.jsonl'), content);
  return join(folder, 'a.jsonl');
}

async function open(file) {
  const followed = await FollowedCapture.open(file);
  onTestFinished(() => followed.close());
  await followed.caughtUp();
  return followed;
}

const evidenceIn = ({ analysis }) => analysis.lifetime.events('runtime').length;

test.each([
  ['a capture', (text) => text],
  ['one saved with a BOM and CRLF', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
  ['one with no last newline', (text) => text.trimEnd()],
  ['a shared page', (text) => embed('<html><body></body>', Buffer.from(text))],
])('opens %s', async (_, change) => {
  const { capture, analysis, isLive } = await open(save(change(lines(HEADER, STRAY, EXIT))));
  expect(capture.readText('stdout', 0, 6)).toBe('起動');
  expect(analysis.lifetime.exit.code).toBe(0);
  expect(isLive).toBe(false);
});

test.each([
  ['', /empty/],
  ['hello\n', /not a stdioscope capture/],
  ['<html></html>', /holds no capture/],
  [lines({ ...HEADER, version: 99 }), /Upgrade/],
])('refuses %j, naming the file', async (content, reason) => {
  const opening = FollowedCapture.open(save(content));
  await expect(opening).rejects.toThrow(reason);
  await expect(opening).rejects.toThrow('a.jsonl');
});

test('a large file is read in turns, with progress', async () => {
  const followed = await FollowedCapture.open(save(lines(HEADER) + lines(STRAY).repeat(200_000)));
  onTestFinished(() => followed.close());
  const { readBytes, totalBytes } = followed.progress;
  expect(readBytes).toBeLessThan(totalBytes);
  await followed.caughtUp();
  expect(followed.progress).toEqual({ readBytes: totalBytes, totalBytes });
  expect(followed.analysis.sizeOf('stdout')).toBe(7 * 200_000);
});

test('follows a live file, through a record that is half written', async () => {
  const rest = Buffer.from(lines(STRAY, EXIT));
  const file = save(Buffer.concat([Buffer.from(lines(liveHeader())), rest.subarray(0, 35)]));
  const followed = await open(file);
  expect(followed.isLive).toBe(true);
  const ended = new Promise((resolve) => followed.onChange(() => followed.isLive || resolve()));
  appendFileSync(file, rest.subarray(35));
  await ended;
  expect(followed.capture.readText('stdout', 0, 6)).toBe('起動');
  expect(followed.analysis.lifetime.events('gap')).toEqual([]);
});

test.each([
  ['before this machine started', { startedAt: '2001-01-01T00:00:00Z' }],
  ['on another system', { platform: 'plan9' }],
  ['as an export', { redacted: 'default' }],
])('a capture written %s is not live, whatever has its process id', async (_, change) => {
  expect((await open(save(lines({ ...liveHeader(), ...change })))).isLive).toBe(false);
});

test('evidence joins a finished capture of ours', async () => {
  const file = save(lines(HEADER, EXIT));
  const followed = await open(file);
  followed.addEvidence(EVIDENCE);
  expect([evidenceIn(followed), evidenceIn(await open(file))]).toEqual([1, 1]);
  expect(existsSync(sideFileOf(file))).toBe(false);
});

test.each([
  ['another writer owns', lines(liveHeader(), STRAY)],
  ['ends in a torn record', `${lines(HEADER)}{"t":5,"str`],
])('evidence waits beside a capture that %s', async (_, content) => {
  const file = save(content);
  const followed = await open(file);
  followed.addEvidence(EVIDENCE);
  await followed.caughtUp();
  expect([evidenceIn(followed), evidenceIn(await open(file))]).toEqual([1, 1]);
  expect(readFileSync(file, 'utf8')).toBe(content);
});

test('evidence about a foreign file is only remembered', async () => {
  const file = save(lines(HEADER, EXIT), { isOurs: false });
  const followed = await open(file);
  followed.addEvidence(EVIDENCE);
  expect(followed.evidence).toMatchObject([EVIDENCE]);
  expect([evidenceIn(followed), evidenceIn(await open(file))]).toEqual([1, 0]);
});
