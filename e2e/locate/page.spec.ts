import { Inspector } from '../page/inspector.ts';
import { SendPane } from '../send/send-pane.ts';
import { expect, expectAccessible, test } from '../support/test.ts';
import { linesIn, NODE, writeProject } from './projects.ts';

const SERVE = `await import('./serve.js');`;
const MAIN = ['--', NODE, 'main.js'];

test('the demo names dotenv by itself, and links to the editor', async ({ openPage, page }) => {
  await openPage(['demo', 'dotenv']);
  const source = page.getByRole('region', { name: 'Source' });
  await expect(source).toContainText(
    /dotenv is reached from .*demo-dotenv\.js:\d+.*Written by dotenv at .*main\.js:\d+/,
  );
  await expect(source.locator('[aria-current]').last()).toContainText('console.log');
  await expect(new Inspector(page).verdict).toContainText('Written by dotenv');
  await source.getByLabel('Editor').selectOption('Cursor');
  await expect(source.getByRole('link').last()).toHaveAttribute('href', /^cursor:\/\/file\/.*main\.js:\d+:\d+$/);
  await expectAccessible(page);
});

test('a call is repeated only after a yes', async ({ openPage, page, sandbox }) => {
  writeProject(sandbox, { 'main.js': [SERVE] });
  await openPage(MAIN);
  const send = await SendPane.open(page);
  await send.call('search');
  await send.button('Find the line').click();
  await expect(page.getByRole('dialog')).toContainText('tools/call search');
  expect([linesIn(sandbox, 'starts.txt'), linesIn(sandbox, 'calls.txt')]).toEqual([1, 1]);

  await send.inspector.button('Repeat and trace').click();
  await expect(send.result).toContainText('Written at serve.js:9');
  expect(linesIn(sandbox, 'calls.txt')).toBe(2);
});

test('a saved capture is located on request', async ({ openPage, page, sandbox }) => {
  writeProject(sandbox, { 'main.js': [`console.log('起動しました');`, SERVE] });
  const { report } = await sandbox.check(['--no-rerun', ...MAIN]);
  await openPage(['open', report.capture]);
  const find = new Inspector(page).button('Find the line');
  await expect(find).toBeVisible();
  expect(linesIn(sandbox, 'starts.txt')).toBe(1);
  await find.click();
  await expect(page.getByRole('region', { name: 'Source' })).toContainText(/Written at main\.js:1.*起動しました/);
});
