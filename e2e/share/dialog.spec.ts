import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { Page } from '@playwright/test';
import { Inspector } from '../page/inspector.ts';
import { expect, expectAccessible, test } from '../support/test.ts';
import { CONTENT, foundIn, LEAKY, MARKUP, SECRETS } from './leaky.ts';

async function openDialog(page: Page) {
  const inspector = new Inspector(page);
  await expect(inspector.row('salary review')).toBeVisible();
  await inspector.button('Share').click();
  const dialog = page.getByRole('dialog', { name: 'Share this capture' });
  const preview = dialog.getByRole('region', { name: 'What will leave' });
  await expect(preview).toContainText('searching REDACTED-content-');
  const save = async (name: string, file?: string) => {
    const [download] = await Promise.all([page.waitForEvent('download'), inspector.button(name).click()]);
    if (file) await download.saveAs(file);
    return readFileSync(await download.path(), 'utf8');
  };
  return { inspector, dialog, preview, save };
}

test('record, share, and read the same verdict offline', async ({ page, context, sandbox, openPage }) => {
  const backend = await openPage(LEAKY);
  const verdict = new Inspector(page).verdict.getByRole('heading');
  await expect(verdict).toContainText('glued');
  const headline = await verdict.innerText();
  const { inspector, save } = await openDialog(page);
  await expectAccessible(page);
  const html = await save('Save HTML', sandbox.path('shared.html'));
  expect(foundIn(html, [...SECRETS, ...CONTENT])).toEqual([]);

  await page.goto('about:blank');
  await backend.child.stop();
  await context.setOffline(true);
  const requests: string[] = [];
  page.on('request', (request) => requests.push(request.url()));
  const url = pathToFileURL(sandbox.path('shared.html')).href;
  await page.goto(url);

  await expect(verdict).toHaveText(headline);
  await inspector.row('</script>').first().click();
  await expect(page.getByText(MARKUP).first()).toBeVisible();
  await expect(page.locator('img[onerror]')).toHaveCount(0);
  await expect(inspector.button('Share')).toHaveCount(0);
  await expect(inspector.button('Restart')).toHaveCount(0);
  expect(requests).toEqual([url]);

  await context.setOffline(false);
  await openPage(['open', 'shared.html']);
  await expect(verdict).toHaveText(headline);
});

test('the preview is what leaves, and the command prints its counts', async ({ page, sandbox, openPage }) => {
  await openPage(LEAKY);
  const { dialog, preview, save } = await openDialog(page);
  const records = (await save('Save capture'))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  for (const stream of ['stdin', 'stdout', 'stderr']) {
    const saved = records.map((record) => (record.stream === stream ? record.text : '')).join('');
    const shown = preview.locator('dl > div').filter({ has: page.getByText(new RegExp(`^${stream} \\d+$`)) });
    expect(await shown.getByRole('definition').allTextContents()).toEqual(saved.trimEnd().split('\n'));
  }

  const counts = await dialog.getByRole('table', { name: 'Removals by kind' }).innerText();
  const { stdout } = await sandbox.run(['export', ...sandbox.captures(), '-o', 'shared.md']);
  expect(stdout.split('Removed:')[1]?.match(/\S+/g)).toEqual(counts.match(/\S+/g));
  const total = (counts.match(/\d+/g) ?? []).reduce((sum, count) => sum + Number(count), 0);
  await expect(preview.getByRole('button')).toHaveCount(total);
});

test('selected text goes everywhere, and a kept value stays', async ({ page, openPage }) => {
  await openPage(LEAKY);
  const { inspector, dialog, preview, save } = await openDialog(page);
  await preview.getByText('build-host-7').evaluate((line) => {
    const text = [...line.childNodes].find((node) => node.textContent?.includes('build-host-7'))!;
    const at = text.textContent!.indexOf('build-host-7');
    getSelection()?.setBaseAndExtent(text, at, text, at + 'build-host-7'.length);
  });
  await inspector.button('Remove everywhere').click();
  await expect(preview).toContainText('on REDACTED-chosen-');

  await preview.getByText('searching').getByRole('button').last().focus();
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('Enter');
  await inspector.button('Keep this value').click();
  await expect(preview).toContainText('searching 給与の見直し');
  expect(foundIn(await save('Save capture'), [...SECRETS, ...CONTENT, 'build-host-7'])).toEqual(['給与の見直し']);

  await dialog.getByRole('button', { name: 'Stop removing build-host-7' }).click();
  await expect(preview).toContainText('build-host-7');
  await dialog.getByRole('radio', { name: 'All free text' }).check();
  await expect(preview).toContainText('UTF-8 text,');
});

test('one click copies the report', async ({ page, context, openPage }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await openPage(LEAKY);
  const { inspector, save } = await openDialog(page);
  await inspector.button('Copy report').click();
  await expect(inspector.button('Copied')).toBeVisible();
  const copied = (await page.evaluate(() => navigator.clipboard.readText())).replaceAll('\r\n', '\n');
  expect(copied).toContain('verdict: `glued-text`');
  expect(copied).toBe(await save('Save report'));
});
