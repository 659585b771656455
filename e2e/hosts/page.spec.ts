import type { Page } from '@playwright/test';
import { Inspector } from '../page/inspector.ts';
import { expect, expectAccessible, test } from '../support/test.ts';
import { configureDesktop, needsKey, SECRET } from './configs.ts';
import { demoEntry } from './demo.ts';
import { askForecast } from './sdk-clients.ts';

const withKey = { env: { WEATHER_KEY: SECRET } };

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const itemOf = (page: Page, name: string) => page.getByRole('listitem').filter({ has: button(page, `Launch ${name}`) });

test('one click checks every server, and no value reaches the page', async ({ sandbox, page, openPage }) => {
  configureDesktop(sandbox, { 天気: { ...needsKey(sandbox), ...withKey }, glued: demoEntry('glued') });
  const received: Promise<unknown>[] = [];
  page.on('response', (response) => received.push(response.text().catch(() => '')));
  page.on('websocket', (socket) =>
    socket.on('framereceived', ({ payload }) => received.push(Promise.resolve(payload))),
  );
  await openPage();
  await expect(itemOf(page, '天気')).toBeVisible();
  expect(sandbox.captures()).toEqual([]);

  await button(page, 'Check all').click();
  await expect(itemOf(page, '天気')).toContainText('It connects.');
  await expect(itemOf(page, 'glued')).toContainText('started');
  await expectAccessible(page);
  await itemOf(page, '天気').getByRole('link').click();
  await expect(new Inspector(page).row('tools/list').first()).toBeVisible();
  await page.goBack();
  await expect(itemOf(page, 'glued')).toContainText('started');
  expect((await Promise.all(received)).join()).not.toContain(SECRET);
});

test('the buttons wrap and unwrap, and the tap shows up by itself', async ({ sandbox, page, openPage }) => {
  const file = configureDesktop(sandbox, { weather: demoEntry('healthy') });
  const original = sandbox.read(file);
  await openPage();
  await button(page, 'Tap weather').click();
  await page.getByRole('menuitem', { name: /^Wrap Edits/ }).click();
  await expect(itemOf(page, 'weather')).toContainText('Quit Claude Desktop fully');

  await askForecast('2.x', JSON.parse(sandbox.read(file)).mcpServers.weather);
  await expect(page.getByRole('region', { name: 'Captures' })).toContainText('demo-healthy');

  await button(page, 'Tap weather').click();
  await page.getByRole('menuitem', { name: 'Unwrap' }).click();
  await expect(itemOf(page, 'weather')).toContainText('no longer runs through the tap');
  expect(sandbox.read(file)).toBe(original);
});

test('a tap that started before the page is followed live', async ({ sandbox, page, openPage }) => {
  const { command, args } = demoEntry('healthy');
  const tap = sandbox.start(['tap', '--', command, ...args]);
  await expect.poll(() => sandbox.captures()).toHaveLength(1);
  await openPage();
  await page.getByRole('link', { name: /demo-healthy/ }).click();
  tap.process.stdin.write('{"jsonrpc":"2.0","id":7,"method":"ping"}\n');
  await expect(new Inspector(page).row('ping')).toHaveCount(2);
});

test('a pasted entry is read, asks for its inputs and launches', async ({ sandbox, page, openPage }) => {
  await openPage();
  await button(page, 'Paste an entry').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('textbox').fill('"a": {\n  "command" "node" }');
  await button(page, 'Add to the list').click();
  await expect(dialog).toContainText('line 2, column 13');
  await expectAccessible(page);

  const weather = { ...needsKey(sandbox), env: { WEATHER_KEY: '${input:key}' } };
  await dialog.getByRole('textbox').fill(JSON.stringify({ servers: { weather } }));
  await button(page, 'Add to the list').click();
  await button(page, 'Launch weather').click();
  await dialog.getByLabel('key').fill(SECRET);
  await page.keyboard.press('Enter');
  await expect(new Inspector(page).row('tools/list')).toHaveCount(2);
});

test('As host finds the variable that a working server needs', async ({ sandbox, page, openPage }) => {
  const { command, args } = needsKey(sandbox);
  await openPage(['--', command, ...args], withKey);
  await button(page, 'As host').click();
  await expectAccessible(page);
  await button(page, 'Run it').click();
  await expect(new Inspector(page).verdict).toContainText('does not pass it the variable WEATHER_KEY');
});

test('--as-host needs no click', async ({ sandbox, page, openPage }) => {
  const { command, args } = needsKey(sandbox);
  await openPage(['--as-host', '--', command, ...args], withKey);
  await expect(new Inspector(page).verdict).toContainText('does not pass it the variable WEATHER_KEY');
});

for (const [outcome, env] of [
  ['Claude Desktop does not pass it the variable WEATHER_KEY', withKey.env],
  ['It fails from your shell too', {}],
] as const) {
  test(`a config's server is compared with the shell after a yes: ${outcome}`, async ({ sandbox, page, openPage }) => {
    configureDesktop(sandbox, { weather: needsKey(sandbox) });
    await openPage([], { env });
    await button(page, 'Launch weather').click();
    await button(page, 'Compare with shell').click();
    await expect(page.getByRole('dialog')).toContainText('secrets included');
    await button(page, 'Run it').click();
    await expect(new Inspector(page).verdict).toContainText(outcome);
    await expectAccessible(page);
  });
}
