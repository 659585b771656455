import { Inspector } from '../page/inspector.ts';
import { nodeServer } from '../support/paths.ts';
import { expect, expectAccessible, test } from '../support/test.ts';
import { recordOrder, shop } from './shop.ts';

test('the overview names both sides, counts each tool, and jumps to a request', async ({ page, openPage, sandbox }) => {
  await openPage(['open', await recordOrder(sandbox, '', ['--call', 'order={}'])]);
  const inspector = new Inspector(page);
  const session = page.getByRole('region', { name: 'Session' });
  await expect(session).toContainText('MCP 2025-11-25: the legacy era');
  await expect(session).toContainText('shop 1.0.0tools');
  await expect(session).toContainText('no log notification will arrive');
  await expect(page.getByRole('row', { name: /^tools\/call order 2 1 0 / })).toBeVisible();
  await expectAccessible(page);

  await page.getByRole('button', { name: /^tools\/list at/ }).click();
  await expect(inspector.selectedRow).toContainText('tools/list');
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('Enter');
  await expect(inspector.selectedRow).toContainText('tools/call');
});

test('a log level is asked for in the way of each era', async ({ page, openPage }) => {
  const inspector = new Inspector(page);
  await openPage(['--', ...nodeServer('logging.mjs')]);
  await page.getByLabel('Log level').selectOption('debug');
  await expect(inspector.row('logging/setLevel').first()).toContainText('debug');

  await openPage(['--handshake', 'modern', '--', ...nodeServer('logging.mjs')]);
  await expect(page.getByRole('region', { name: 'Session' })).toContainText('the modern era');
  await page.getByLabel('Log level').selectOption('warning');
  await inspector.button('Send').click();
  await page
    .getByRole('region', { name: 'Send' })
    .getByRole('button', { name: /^(?:Send|Call)/ })
    .click();
  await expect(inspector.row('disk is full')).toContainText('error');
  await expect(inspector.row('small talk')).toHaveCount(0);
});

test('one click says which hosts can connect', async ({ page, openPage }) => {
  await openPage(['--', ...nodeServer('both-eras.mjs', 'reject')]);
  const inspector = new Inspector(page);
  await inspector.tab('Overview').click();
  await inspector.button('Try the three handshakes').click();
  await expect(page.getByRole('region', { name: 'Which hosts can connect' }).getByRole('listitem')).toHaveText([
    /send initialize cannot connect/,
    /only server\/discover connect.*2026-07-28/,
    /then initialize connect.*2026-07-28/,
  ]);
  await expectAccessible(page);
});

test('a long wait brings the offer to explain it, well before the time-out', async ({ page, openPage, sandbox }) => {
  const holdsItsOutput = `process.stdout.cork(); process.stdin.on('end', () => process.stdout.uncork());`;
  await openPage(['--timeout', '600000', '--', ...shop(sandbox, holdsItsOutput)]);
  const inspector = new Inspector(page);
  await inspector.button('Explain the silence').click();
  await expect(inspector.verdict).toContainText('Starting the server again');
  await expect(inspector.verdict).toContainText(/flush/i, { timeout: 50_000 });
  await expect(inspector.button('Explain the silence')).toBeHidden();
});

test('experiments that explain nothing say so', async ({ page, openPage }) => {
  await openPage(['--timeout', '600000', '--', process.execPath, '-e', 'process.stdin.resume()']);
  const inspector = new Inspector(page);
  await inspector.button('Explain the silence').click();
  await expect(inspector.verdict).toContainText('stayed silent too', { timeout: 50_000 });
});
