import { existsSync, readdirSync, readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Page } from '@playwright/test';
import { REPOSITORY } from '../support/paths.ts';
import type { Sandbox } from '../support/sandbox.ts';
import { expect, expectAccessible, test } from '../support/test.ts';
import { Inspector } from './inspector.ts';
import { scripted } from './scripted.ts';

function captureOf(args: string[], fields = {}): string {
  const header = { format: 'stdioscope', version: 1, command: process.execPath, args, ...fields };
  const records = [
    { t: 1000, stream: 'stdout', text: 'こんにちは\n' },
    { t: 1500, event: 'end', of: 'stdin' },
    { t: 2000, event: 'exit', code: 0, signal: null },
  ];
  return [header, ...records].map((record) => `${JSON.stringify(record)}\n`).join('');
}

const store = (sandbox: Sandbox, name: string, text = captureOf([`${name}.js`])): string =>
  sandbox.write(join(sandbox.dataFolder, 'captures', `${name}.jsonl`), text);

async function drop(page: Page, name: string, text: string): Promise<void> {
  const dataTransfer = await page.evaluateHandle(`{
    const transfer = new DataTransfer();
    transfer.items.add(new File([${JSON.stringify(text)}], ${JSON.stringify(name)}));
    transfer;
  }`);
  await page.dispatchEvent('body', 'drop', { dataTransfer });
}

test('names, finds and deletes captures, and shows their disk use', async ({ page, openPage, sandbox }) => {
  const kept = store(sandbox, 'alpha');
  const doomed = store(sandbox, 'beta');
  await openPage();
  const list = page.getByRole('region', { name: 'Captures' });
  await expect(list).toContainText(`2 captures, ${readFileSync(kept).length + readFileSync(doomed).length} B on disk`);
  await expect(list.getByRole('link', { name: 'alpha.js' })).toContainText('stray-text');

  await list.getByRole('button', { name: /^Name .*beta/ }).click();
  await page.getByLabel('Name', { exact: true }).fill('天気のバグ');
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await list.getByRole('searchbox').fill('バグ');
  await expect(list.getByRole('link')).toHaveText([/天気のバグ/]);

  await list.getByRole('button', { name: 'Delete 天気のバグ' }).click();
  await page.getByRole('button', { name: 'Delete', exact: true }).click();
  await expect(list).toContainText('No capture matches.');
  expect(readdirSync(join(sandbox.dataFolder, 'captures'))).toEqual(['alpha.jsonl']);
});

test('lists a capture that cannot be opened, and says why', async ({ page, openPage, sandbox }) => {
  store(sandbox, 'newer', captureOf([], { version: 99 }));
  await openPage();
  await page.getByRole('link', { name: 'Upgrade stdioscope' }).click();
  await expect(page.getByRole('main')).toContainText(/cannot be opened.*format version 99/);
  await expectAccessible(page);
});

test('finds a tap that started before the page, and one that starts after it', async ({ page, openPage, sandbox }) => {
  const tap = (word: string) =>
    sandbox.start(['tap', '--', process.execPath, '-e', 'process.stdin.pipe(process.stderr)', word]);
  const early = tap('early');
  await expect.poll(() => sandbox.captures()).toHaveLength(1);
  await openPage();
  await page.getByRole('link', { name: /early.*tap.*live/ }).click();
  const inspector = new Inspector(page);
  early.process.stdin.write('{"jsonrpc":"2.0","method":"hello"}\n');
  await expect(inspector.row('hello')).toHaveCount(2);
  early.process.stdin.end();
  await expect(page.getByRole('banner')).toContainText('exited 0');

  tap('late');
  await inspector.button('Open').click();
  await expect(page.getByRole('banner')).toContainText(/late.*running/);
});

test('a dropped capture opens, and its command runs only after a yes', async ({ page, openPage, sandbox }) => {
  const { url } = await openPage();
  await expect(page.getByRole('form', { name: 'Launch a server' })).toBeVisible();
  await drop(page, 'notes.txt', 'not a capture');
  await expect(page.getByText('Cannot open notes.txt. This is not a stdioscope capture')).toBeVisible();
  expect(readdirSync(join(sandbox.dataFolder, 'imports'))).toEqual([]);

  await drop(page, 'theirs.jsonl', captureOf(['-e', `fs.writeFileSync('ran', '')`], { cwd: sandbox.cwd }));
  const inspector = new Inspector(page);
  await expect(inspector.row('こんにちは')).toBeVisible();
  const { origin, search, hash } = new URL(new URL(page.url()).hash, url);
  expect((await fetch(`${origin}/api${hash.slice(1)}/restart${search}`, { method: 'POST' })).status).toBe(400);
  await inspector.button('Launch').click();
  await expect(page.getByRole('dialog', { name: 'Run this command?' })).toContainText('writeFileSync');
  await expectAccessible(page);
  expect(existsSync(sandbox.path('ran'))).toBe(false);
  await inspector.button('Run').click();
  await expect.poll(() => existsSync(sandbox.path('ran'))).toBe(true);
});

test('a shared HTML file that is chosen in the launcher is kept as a bare capture', async ({
  page,
  openPage,
  sandbox,
}) => {
  await sandbox.run(['export', sandbox.write('saved.jsonl', captureOf(['x.js'])), '-o', 'shared.html']);
  await openPage();
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Open a file' }).click();
  await (await chooser).setFiles(sandbox.path('shared.html'));
  await expect(new Inspector(page).row('こんにちは')).toBeVisible();
  await page.keyboard.press('h');
  await expect(page.getByRole('link', { name: 'shared.html' })).toContainText(/imported.*\d B$/);
});

test('`open` shows a file from anywhere, and refuses what is no capture', async ({ page, openPage, sandbox }) => {
  sandbox.write('saved.jsonl', `\ufeff${captureOf(['x.js']).replaceAll('\n', '\r\n')}`);
  await openPage(['open', 'saved.jsonl']);
  const inspector = new Inspector(page);
  await inspector.filter.fill('こんにちは');
  await expect(inspector.rows).toHaveText([/こんにちは/]);

  const { status, stdout, stderr } = await sandbox.run([
    'open',
    '--port',
    '0',
    '--no-open',
    sandbox.write('empty', ''),
  ]);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toContain('The file is empty');
});

test('with no backend, the page reads a dropped capture by itself', async ({ page }) => {
  await page.goto(pathToFileURL(join(REPOSITORY, 'dist', 'page.html')).href);
  await expect(page.getByRole('heading', { name: 'Drop a capture on this page' })).toBeVisible();
  await drop(page, 'theirs.jsonl', captureOf(['x.js']));
  const inspector = new Inspector(page);
  await inspector.filter.fill('にちは');
  await expect(inspector.rows).toHaveText([/こんにちは/]);
  await expect(page.getByRole('region', { name: 'About stray-text' })).toBeVisible();
  await expect(page.getByRole('banner')).toContainText('read-only');
  await expect(page.getByRole('group', { name: 'Actions' })).toHaveCount(0);
  await expectAccessible(page);
});

test('`prune` deletes old captures, but no live one and nothing else', async ({ sandbox }) => {
  await sandbox.serve(['--', ...scripted(sandbox)]);
  const [live = ''] = sandbox.captures();
  const old = store(sandbox, 'old');
  const recent = store(sandbox, 'recent');
  const sideFile = sandbox.write(`${old}.name`, 'a name');
  const other = sandbox.write(join(sandbox.dataFolder, 'captures', 'notes.txt'), '');
  for (const file of [old, other]) utimesSync(file, 0, 0);
  const present = () => [live, old, sideFile, recent, other].filter((file) => existsSync(file));

  for (const wrong of [[], ['--older-than', 'soon'], ['--older-than', '3y']]) {
    expect((await sandbox.run(['prune', ...wrong])).status).toBe(2);
  }
  expect((await sandbox.run(['prune', '--older-than', '30d', '--dry-run'])).stdout).toContain(old);
  expect(present()).toHaveLength(5);
  expect((await sandbox.run(['prune', '--older-than', '30d'])).stdout).toMatch(/^Deleted 1 capture .* kept 2 captures/);
  expect(present()).toEqual([live, recent, other]);
  await sandbox.run(['prune', '--older-than', '0']);
  expect(present()).toEqual([live, other]);
});
