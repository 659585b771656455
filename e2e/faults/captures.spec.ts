import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { expect, test } from '../support/test.ts';

/** Written by stdioscope 0.1.0. It is never regenerated: every later build has to open it as it is. */
const VERSION_1 = fileURLToPath(new URL('version-1.jsonl', import.meta.url));
const capture = readFileSync(VERSION_1, 'utf8');
const GLUED = { rule: 'glued-text', stream: 'stdout', line: 1, offset: 0, length: 7 };

test('a version 1 capture opens in the terminal and the page', async ({ sandbox, page, openPage }) => {
  const { status, report } = await sandbox.check([VERSION_1]);
  expect(status).toBe(1);
  expect(report.verdict).toMatchObject({ ...GLUED, source: { file: '/srv/weather/server.js' } });
  expect(report.findings).toContainEqual(
    expect.objectContaining({ rule: 'unanswered-request', method: 'initialize', causedBy: report.verdict.id }),
  );

  await openPage(['open', VERSION_1]);
  await expect(page.getByRole('row', { name: '札幌' }).first()).toBeVisible();
  expect(readFileSync(VERSION_1, 'utf8')).toBe(capture);
});

const READABLE = {
  'torn in its last line': capture.slice(0, -20),
  'padded with zeros by a power cut': capture + '\0'.repeat(4096),
  're-saved with a BOM and CRLF': `\ufeff${capture.replaceAll('\n', '\r\n')}`,
  'with an event from a later release': `${capture}{"t":9000000,"event":"sunspot","size":3}\n`,
};

for (const [condition, content] of Object.entries(READABLE)) {
  test(`a capture ${condition} keeps its verdict`, async ({ sandbox }) => {
    const { report } = await sandbox.check([sandbox.write('capture.jsonl', content)]);
    expect(report.verdict).toMatchObject(GLUED);
  });
}

test('a damaged line in the middle of a capture is reported by its number', async ({ sandbox }) => {
  const lines = capture.split('\n');
  const index = lines.findIndex((line) => line.includes('"stderr"'));
  const { stdout } = await sandbox.run([
    'check',
    sandbox.write('capture.jsonl', lines.with(index, '{"t":').join('\n')),
  ]);
  expect(stdout).toContain(`line ${index + 1} of the capture is damaged`);
});

const UNREADABLE: Record<string, [content: string | Uint8Array, says: RegExp]> = {
  'an empty file': ['', /empty/],
  'a file torn in its header': [capture.slice(0, 60), /not a stdioscope capture/],
  "another tool's JSON Lines": ['{"jsonrpc":"2.0","id":1,"method":"ping"}\n', /not a stdioscope capture/],
  'a web page': ['<!doctype html>\n<p>Hello</p>\n', /holds no capture/],
  'a compressed capture': [gzipSync(capture), /not a stdioscope capture/],
  'a newer capture': [capture.replace('"version":1', '"version":2'), /version 2.*Upgrade/],
};

for (const [kind, [content, says]] of Object.entries(UNREADABLE)) {
  test(`${kind} is refused by every command, with the reason`, async ({ sandbox }) => {
    sandbox.write('capture.jsonl', content);
    for (const command of [['check'], ['replay'], ['open', '--no-open', '--port=0'], ['export', '-o', 'shared.html']]) {
      const { status, stdout, stderr } = await sandbox.run([...command, 'capture.jsonl']);
      expect([status, stdout], stderr).toEqual([2, '']);
      expect(stderr).toMatch(says);
      expect(stderr).toContain('capture.jsonl');
      expect(stderr).not.toMatch(/^\s+at /m);
    }
    expect(existsSync(sandbox.path('shared.html'))).toBe(false);
    expect(readFileSync(sandbox.path('capture.jsonl')).equals(Buffer.from(content))).toBe(true);
  });
}

test('a missing file and a folder are refused with the reason', async ({ sandbox }) => {
  mkdirSync(sandbox.path('folder.jsonl'));
  for (const [file, says] of [
    ['missing.jsonl', /missing\.jsonl.*no such file/],
    ['folder.jsonl', /folder\.jsonl.*is a folder/],
  ] as const) {
    expect(await sandbox.run(['check', file])).toMatchObject({ status: 2, stderr: expect.stringMatching(says) });
  }
});
