import { chmodSync, existsSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Sandbox } from '../support/sandbox.ts';
import { expect, test } from '../support/test.ts';
import { countedIn, expectNoneLeft, faulty } from './faulty.ts';

test.skip(process.platform === 'win32', 'These faults are made with file modes and ulimit.');

/** Writes past this many blocks of 512 bytes fail, as they do on a full disk. */
function fillDiskAfter(sandbox: Sandbox, blocks: number): void {
  sandbox.command = ['sh', '-c', `trap "" XFSZ; ulimit -f ${blocks}; exec "$@"`, 'sh', ...sandbox.command];
}

function makeDataFolderReadOnly(sandbox: Sandbox): void {
  const captures = join(sandbox.dataFolder, 'captures');
  mkdirSync(captures, { recursive: true });
  chmodSync(captures, 0o500);
  sandbox.beforeDisposal(() => chmodSync(captures, 0o700));
  // Root writes anywhere, until it gives up the right to.
  if (process.getuid?.() === 0) sandbox.command = ['setpriv', '--bounding-set=-dac_override', ...sandbox.command];
}

test('a disk that fills during a check is named, and what was recorded stays', async ({ sandbox }) => {
  const { command } = sandbox;
  fillDiskAfter(sandbox, 400);
  const { status, stdout, stderr } = await sandbox.run(['check', ...faulty('chatters', 10_000)]);
  expect(stdout + stderr).toContain('EFBIG');
  expect(status).toBe(2);

  const [capture = ''] = sandbox.captures();
  expect(countedIn(capture)).toBeGreaterThan(100);
  await expectNoneLeft(capture, 1);

  sandbox.command = command;
  const { report } = await sandbox.check([capture]);
  expect(JSON.stringify(report.findings)).toContain('EFBIG');
  expect(report.findings.map(({ rule }) => rule)).not.toContain('unanswered-request');
});

test('a disk that fills under the page is named there', async ({ sandbox, page, openPage }) => {
  fillDiskAfter(sandbox, 400);
  await openPage(faulty('chatters', 10_000));
  await expect(page.getByText('EFBIG').first()).toBeVisible();
});

test('a disk that is full from the start is named, and no empty capture is left', async ({ sandbox }) => {
  fillDiskAfter(sandbox, 0);
  const outcome = await sandbox.run(['check', ...faulty('chatters')]);
  expect(outcome).toMatchObject({ status: 2, stderr: expect.stringContaining('EFBIG') });
  expect(sandbox.captures()).toEqual([]);
});

test('a disk that fills during an export leaves the earlier file as it was', async ({ sandbox }) => {
  const { report } = await sandbox.check(faulty('chatters', 1000));
  sandbox.write('shared.html', 'earlier');
  fillDiskAfter(sandbox, 100);
  const outcome = await sandbox.run(['export', report.capture, '-o', 'shared.html']);
  expect(outcome).toMatchObject({ status: 2, stderr: expect.stringContaining('EFBIG') });
  expect([readdirSync(sandbox.cwd), sandbox.read('shared.html')]).toEqual([['shared.html'], 'earlier']);
});

test('a read-only data folder is named with the way out, which works', async ({ sandbox }) => {
  makeDataFolderReadOnly(sandbox);
  const { status, stderr } = await sandbox.run(['check', ...faulty('chatters')]);
  expect(status).toBe(2);
  expect(stderr).toContain(sandbox.dataFolder);
  expect(stderr).toContain('STDIOSCOPE_HOME');

  expect((await sandbox.run(['check', '--out', 'here.jsonl', ...faulty('chatters')])).status).toBe(0);
  expect(existsSync(sandbox.path('here.jsonl'))).toBe(true);
});

test('the captures in a read-only data folder still open', async ({ sandbox, page, openPage }) => {
  const { report } = await sandbox.check(faulty('chatters', 3));
  makeDataFolderReadOnly(sandbox);
  expect((await sandbox.check([report.capture])).status).toBe(0);
  await openPage(['open', report.capture]);
  await expect(page.getByRole('row', { name: 'tools/list' }).first()).toBeVisible();
});
