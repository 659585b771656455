import { recorded } from '../support/recorded.ts';
import type { Sandbox } from '../support/sandbox.ts';
import { expect, test } from '../support/test.ts';
import { expectNoneLeft, faulty } from './faulty.ts';

/** Work that grows faster than its input runs out of this, and fails, long before it would time out. */
const CAPPED = { env: { NODE_OPTIONS: '--max-old-space-size=512' } };
/** Everything but a newline, a tab and printable text. */
const UNPRINTABLE = /[^\P{Cc}\n\t]/u;

async function expectExports(sandbox: Sandbox, capture: string, rule: string | undefined): Promise<void> {
  for (const out of ['shared.md', 'shared.jsonl', 'shared.html']) {
    expect(await sandbox.run(['export', capture, '-o', out], CAPPED)).toMatchObject({ status: 0 });
  }
  expect(sandbox.read('shared.md')).not.toMatch(UNPRINTABLE);
  expect((await sandbox.check(['shared.html'], CAPPED)).report.verdict?.rule).toBe(rule);
}

test('a 200 MB line with no newline is recorded whole, and is the verdict', async ({ sandbox, page, openPage }) => {
  const { stdout, report } = await sandbox.check(['--no-rerun', ...faulty('endless-line', 200e6)], CAPPED);
  expect(report.findings).toContainEqual(expect.objectContaining({ stream: 'stdout', line: 2, length: 200e6 }));
  expect(stdout.length).toBeLessThan(50_000);
  const bytes = recorded(report.capture).bytes('stdout');
  expect(bytes.length - bytes.indexOf('no newline')).toBe(200e6);

  await openPage(['open', report.capture], CAPPED);
  await page.getByRole('row', { name: 'no newline no newline' }).click();
  await expect(page.getByText('200 MB').first()).toBeVisible();
});

test('JSON nested 100,000 deep is a message like any other', async ({ sandbox, page, openPage }) => {
  const { status, report } = await sandbox.check(faulty('nests', 100_000), CAPPED);
  expect([status, report.verdict]).toEqual([0, null]);
  expect((await sandbox.run(['replay', '--all', report.capture], CAPPED)).status).toBe(0);
  await expectExports(sandbox, report.capture, undefined);

  await openPage(['open', report.capture], CAPPED);
  await page.getByRole('row', { name: 'notifications/message' }).click();
  await expect(page.getByRole('tabpanel').getByText('"jsonrpc"').first()).toBeVisible();
  await page.getByRole('row', { name: 'inputSchema' }).click();
  await expect(page.getByRole('tabpanel').getByText('"deep"').first()).toBeVisible();
});

test('binary noise is kept exactly, and never reaches the terminal', async ({ sandbox, page, openPage }) => {
  const { status, stdout, stderr } = await sandbox.run(['check', ...faulty('noise', 1e6)], CAPPED);
  expect(status).toBe(1);
  expect(stdout + stderr).not.toMatch(UNPRINTABLE);
  expect(stdout.length).toBeLessThan(20_000);

  const [capture = ''] = sandbox.captures();
  const { bytes } = recorded(capture);
  expect(bytes('stdout').includes(bytes('stderr').subarray(-1e6))).toBe(true);
  await expectNoneLeft(capture, 1);

  const { report } = await sandbox.check([capture]);
  expect(report.verdict).toMatchObject({ rule: 'stray-text', stream: 'stdout', line: 2 });
  await expectExports(sandbox, capture, report.verdict.rule);

  await openPage(['open', capture]);
  await page.getByLabel('Filter', { exact: true }).fill('method:tools/list');
  await expect(page.getByRole('row', { name: '"tools":[]' })).toBeVisible();
});
