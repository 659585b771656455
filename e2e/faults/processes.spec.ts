import { recorded } from '../support/recorded.ts';
import { expect, test } from '../support/test.ts';
import { countedIn, expectNoneLeft, faulty } from './faulty.ts';

test.skip(process.platform === 'win32', 'These faults are made with signals.');

test('a backend killed mid-capture loses nothing that it showed, and leaves no process', async ({
  sandbox,
  page,
  openPage,
}) => {
  const backend = await openPage(faulty('counts'));
  await expect.poll(() => countedIn(sandbox.captures()[0])).toBeGreaterThan(100);
  await expect(page.getByRole('row').last()).toContainText('notifications/message');
  await backend.child.stop('SIGKILL');

  await expect(page.getByText(/connection|disconnected/i).first()).toBeVisible();
  const [capture = ''] = sandbox.captures();
  await expectNoneLeft(capture, 2);
  expect(countedIn(capture)).toBeGreaterThan(100);

  // The server did nothing wrong, and is not blamed for our death.
  const { status, report } = await sandbox.check([capture]);
  expect([status, report.verdict]).toEqual([0, null]);
});

test('a check killed mid-capture leaves a capture that opens, and no process', async ({ sandbox }) => {
  const check = sandbox.start(['check', ...faulty('counts')]);
  await expect.poll(() => sandbox.captures().map(countedIn)[0] ?? 0).toBeGreaterThan(10);
  await check.stop('SIGKILL');

  const [capture = ''] = sandbox.captures();
  await expectNoneLeft(capture, 2);
  expect((await sandbox.check([capture])).status).toBe(0);
});

test('a server killed inside a message is reported with its signal, and its last bytes are kept', async ({
  sandbox,
}) => {
  const { status, report } = await sandbox.check(faulty('killed'));
  expect(status).toBe(1);
  expect(report.verdict).toMatchObject({ rule: 'crashed', message: expect.stringContaining('SIGKILL') });
  expect(recorded(report.capture).bytes('stdout').toString()).toMatch(/\n\{"jsonrpc":"2.0","id":$/);
});

test('a grandchild that holds the pipes neither hangs a check nor outlives it', async ({ sandbox }) => {
  const { status, report } = await sandbox.check(faulty('leaves-grandchild'));
  expect([status, report.verdict]).toEqual([0, null]);
  await expectNoneLeft(report.capture, 2);
});

test('a grandchild that holds the pipes does not hide a crash', async ({ sandbox }) => {
  const { report } = await sandbox.check(faulty('crashes-leaving-grandchild'));
  expect(report.verdict).toMatchObject({ rule: 'crashed', message: expect.stringContaining('the database is gone') });
  await expectNoneLeft(report.capture, 2);
});
