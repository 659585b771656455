import { join } from 'node:path';
import { demoFile, REPOSITORY } from '../support/paths.ts';
import { expect, expectAccessible, test } from '../support/test.ts';
import { Inspector } from './inspector.ts';
import { scripted } from './scripted.ts';

test('a log line on stdout is marked, with what each client does about it', async ({ page, openPage }) => {
  await openPage(['demo', 'stray']);
  const inspector = new Inspector(page);
  await expect(inspector.verdict).toContainText('console.error');
  await expect(inspector.timeline.getByRole('mark')).toHaveText(['started']);
  await expect(page.getByRole('article', { name: 'stray-text' })).toBeVisible();

  await inspector.button('What clients do').click();
  const clients = page.getByRole('region', { name: 'What clients do' });
  await expect(clients).toBeInViewport();
  await expect(clients).toContainText('is not valid JSON');
  await expect(page.getByRole('region', { name: 'About stray-text' })).toContainText('Other ways to log');
  await expectAccessible(page);
});

test('glued text is marked, its reply recovered, and the request that it cost linked', async ({ page, openPage }) => {
  // A time-out that never comes: the verdict must follow from the bytes.
  await openPage(['--timeout', '86400000', '--', process.execPath, demoFile('glued')]);
  const inspector = new Inspector(page);
  await expect(inspector.verdict).toContainText(/started.*glued.*initialize/);
  await expect(inspector.row('started{"result"').getByRole('mark')).toHaveText('started');
  await expect(inspector.row('reply lost')).toContainText('initialize');
  await expect(inspector.row('tools/list')).toHaveCount(2);

  await inspector.row('started{"result"').click();
  await expect(inspector.details).toContainText('"protocolVersion": "');
  await expect(inspector.details).toContainText('recovered');
  await inspector.tab('Hex').click();
  await expect(inspector.details).toContainText('00000000  73 74 61 72 74 65 64 7b');
  await page.keyboard.press('g');
  await expect(inspector.selectedRow).toContainText('reply lost');
});

test('two messages on a line are told from glued text', async ({ page, openPage }) => {
  await openPage(['demo', 'concatenated']);
  await expect(page.getByRole('article', { name: 'concatenated-messages' })).toBeVisible();
  await expect(new Inspector(page).timeline.getByRole('mark').first()).toContainText('{"');
});

test('a request with no reply is pending, with a timer that runs', async ({ page, openPage }) => {
  await openPage(['--timeout', '86400000', '--', process.execPath, demoFile('unanswered')]);
  const inspector = new Inspector(page);
  await expect(inspector.verdict).toContainText('Waiting for the reply to resources/list');
  const timer = inspector.row('resources/list').getByText(/^pending/);
  const before = await timer.innerText();
  await expect(timer).not.toHaveText(before);
  await expect(inspector.button('1 pending')).toBeVisible();
  await expectAccessible(page);
});

test('a request with no reply ends as unanswered', async ({ page, openPage }) => {
  await openPage(['demo', 'unanswered']);
  const inspector = new Inspector(page);
  await expect(page.getByRole('article', { name: 'unanswered-request' })).toContainText('resources/list');
  await inspector.button('1 unanswered').click();
  await expect(inspector.rows).toHaveText([/resources\/list.*unanswered/]);
});

test('a crash quotes the line of stderr that explains it, and its status is in the timeline', async ({
  page,
  openPage,
}) => {
  await openPage(['demo', 'crash']);
  const inspector = new Inspector(page);
  await expect(inspector.verdict).toContainText('WEATHER_API_KEY');
  await expect(page.getByRole('article', { name: 'crashed' })).toBeVisible();
  await page.keyboard.press('f');
  await expect(inspector.row('The server exited with status 1')).toBeVisible();
});

test('a missing command is named', async ({ page, openPage }) => {
  await openPage(['--', 'no-such-command-anywhere']);
  await expect(page.getByRole('article', { name: 'command-not-found' })).toContainText('no-such-command-anywhere');
  await expect(page.getByRole('banner')).toContainText('did not start');
  await expectAccessible(page);
});

test('invisible bytes are drawn, and a line shows before its newline', async ({ page, openPage, sandbox }) => {
  await openPage(['--', ...scripted(sandbox, String.raw`process.stdout.write('\x1b[2K読み込み中\r');`)]);
  await expect(new Inspector(page).row('no newline')).toContainText('␛[2K読み込み中␍');
});

test('our own handshake does not scroll the fault out of a short window', async ({ page, openPage }) => {
  await page.setViewportSize({ width: 1024, height: 560 });
  await openPage(['demo', 'glued']);
  const inspector = new Inspector(page);
  await expect(page.getByText('10 rows')).toBeVisible();
  await expect(inspector.row('started{')).toBeInViewport();
  await inspector.button('Follow').click();
  await expect(inspector.rows.last()).toContainText('resourceTemplates');
});

test('the demos are a click apart', async ({ page, openPage }) => {
  await openPage(['demo']);
  const inspector = new Inspector(page);
  await expect(inspector.verdict).toContainText('glued');
  await inspector.button('Healthy').click();
  await expect(inspector.verdict).toContainText('Connected, with no fault found');
  await expectAccessible(page);
});

for (const [name, ...args] of [['server-everything'], ['server-filesystem', '.']]) {
  test(`${name} has no finding`, async ({ page, openPage }) => {
    const script = join(REPOSITORY, 'node_modules', '@modelcontextprotocol', name ?? '', 'dist', 'index.js');
    await openPage(['--', process.execPath, script, ...args]);
    const inspector = new Inspector(page);
    await expect(inspector.verdict).toContainText(/Connected, with no fault found.*\d+ tools/);
    await inspector.button('Stop').click();
    await expect(inspector.row(/The server (exited|was ended)/)).toBeVisible();
    await expect(inspector.verdict.getByRole('img', { name: 'error' })).toHaveCount(0);
    await expect(inspector.timeline.getByRole('img', { name: 'error' })).toHaveCount(0);
  });
}
