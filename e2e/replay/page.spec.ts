import type { Page } from '@playwright/test';
import { Inspector } from '../page/inspector.ts';
import { expect, expectAccessible, test } from '../support/test.ts';
import { GLUE, recordOrder, shop } from './shop.ts';

async function choose(page: Page, item: string): Promise<void> {
  await page.getByRole('button', { name: 'Replay', exact: true }).click();
  await page.getByRole('menu').getByText(item).click();
}

const comparisonOf = (page: Page) => page.getByRole('region', { name: 'Comparison' });
const watchOf = (page: Page) => page.getByRole('region', { name: 'Rerun on save' });

test('a glued server is fixed on disk, reruns by itself, and then serves a tool call', async ({
  page,
  openPage,
  sandbox,
}) => {
  await openPage(['--', ...shop(sandbox, GLUE)]);
  const inspector = new Inspector(page);
  await expect(inspector.verdict).toContainText('is glued to the reply to initialize');
  await choose(page, 'Rerun on save');
  await expect(watchOf(page)).toContainText('Watching');

  shop(sandbox);
  await expect(comparisonOf(page)).toContainText('1 fixed');
  await expect(watchOf(page)).toContainText('shop.mjs changed');
  await expect(inspector.verdict).not.toContainText('glued');
  await expectAccessible(page);

  await inspector.button('Send').click();
  const send = page.getByRole('region', { name: 'Send' });
  await send.getByRole('textbox', { name: 'item' }).fill('抹茶');
  await send.getByRole('button', { name: /^(?:Send|Call)/ }).click();
  await expect(send.getByRole('region', { name: 'Result' })).toContainText('抹茶を注文しました');
});

test("--watch shows a build's errors, and goes on across a restart", async ({ page, openPage, sandbox }) => {
  await openPage(['--watch', '--', ...shop(sandbox)]);
  const watch = watchOf(page);
  await watch.getByRole('button', { name: 'Add a build command' }).click();
  await page.getByLabel('Build command', { exact: true }).fill(`"${process.execPath}" --check shop.mjs`);
  await page.keyboard.press('Enter');
  await expect(comparisonOf(page)).toBeVisible();
  await expect(watch).toContainText('Watching');

  const first = page.url();
  await new Inspector(page).button('Restart').click();
  await page.waitForURL((url) => url.href !== first);
  await expect(page.getByRole('region', { name: 'Session' })).toContainText('1 tool');
  shop(sandbox, 'let let;');
  await expect(watch.getByRole('alert')).toContainText('SyntaxError');
  await expectAccessible(page);

  shop(sandbox, `server.registerTool('refund', {}, () => ({ content: [] }));`);
  await expect(comparisonOf(page)).toContainText('1 tool added');
  await expect(watch.getByRole('alert')).toBeHidden();
  await watch.getByRole('button', { name: 'Stop rerunning on save' }).click();
  await expect(watch).toBeHidden();
});

test("a teammate's capture asks for a yes, lists its calls and asks for what was removed", async ({
  page,
  openPage,
  sandbox,
}) => {
  await sandbox.run(['export', await recordOrder(sandbox, GLUE), '-o', 'shared.jsonl']);
  shop(sandbox);
  await openPage(['open', 'shared.jsonl']);
  await choose(page, 'Replay every request');
  await page.getByRole('dialog', { name: 'Run this command?' }).getByRole('button', { name: 'Run' }).click();

  const dialog = page.getByRole('dialog', { name: 'Replay every request?' });
  await expect(dialog.getByRole('row', { name: 'tools/call order 1' })).toBeVisible();
  await dialog.getByRole('button', { name: 'Replay' }).click();
  await expect(dialog.getByLabel('item', { exact: true })).toBeFocused();
  await expectAccessible(page);
  const { origin, search, hash } = new URL(page.url());
  const refusal = await page.request.post(`${origin}/api${hash.slice(1)}/replay${search}`, { data: { all: true } });
  expect(await refusal.json()).toEqual({ message: 'Give a value for `item`.' });
  expect(sandbox.read('orders.txt')).toBe('');

  await dialog.getByLabel('item', { exact: true }).fill('coffee');
  await page.keyboard.press('Enter');
  await expect(comparisonOf(page)).toContainText('1 fixed');
  expect(sandbox.read('orders.txt')).toBe('coffee\n');
});

test('any two captures are compared, with the earlier one as the baseline', async ({ page, openPage, sandbox }) => {
  const earlier = await recordOrder(sandbox, GLUE);
  await recordOrder(sandbox, `server.registerTool('返金', {}, () => ({ content: [] }));`);
  await openPage(['open', earlier]);
  await choose(page, 'Compare with another capture');
  await page.getByRole('list', { name: 'Captures' }).getByRole('button').click();
  await expect(comparisonOf(page)).toContainText('1 fixed');

  await comparisonOf(page).getByRole('button', { name: 'What changed' }).click();
  const dialog = page.getByRole('dialog', { name: 'What changed' });
  await expect(dialog.getByRole('region', { name: 'Tools, resources and prompts' })).toContainText('tool 返金');
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'initialize' }).click();
  await expect(new Inspector(page).selectedRow).toContainText('initialize');
});

for (const [place, checkFlags, replayFlags] of [
  ['in the data folder', [], []],
  ['beside its source', ['--out', 'a.jsonl'], ['--out', 'b.jsonl']],
  ['in the data folder, far from its source', ['--out', 'a.jsonl'], []],
  ['far from its source in the data folder', [], ['--out', 'b.jsonl']],
] as [string, string[], string[]][]) {
  test(`a replay made in the terminal opens with its comparison, ${place}`, async ({ page, openPage, sandbox }) => {
    const source = await recordOrder(sandbox, GLUE, checkFlags);
    const { stdout } = await sandbox.run(['replay', source, '--json', ...replayFlags, '--', ...shop(sandbox)]);
    await openPage(['open', JSON.parse(stdout).capture]);
    await expect(comparisonOf(page)).toContainText('1 fixed');
  });
}

test('a variable that the recorded server was given is asked for by name', async ({ page, openPage, sandbox }) => {
  const keepsKey = `writeFileSync('key.txt', String(process.env.SHOP_KEY));`;
  await openPage(['open', await recordOrder(sandbox, keepsKey, ['--env', 'SHOP_KEY=first'])]);
  await choose(page, 'Replay the handshake');
  const dialog = page.getByRole('dialog', { name: 'Run this command?' });
  await dialog.getByLabel('Value of SHOP_KEY').fill('second');
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await expect(comparisonOf(page)).toContainText('Nothing changed');
  expect(sandbox.read('key.txt')).toBe('second');
});
