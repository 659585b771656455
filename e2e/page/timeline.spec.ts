import { expect, expectAccessible, test } from '../support/test.ts';
import { Inspector } from './inspector.ts';
import { scripted } from './scripted.ts';

const CHATTY = String.raw`
  log('sunny in 東京'); log('disk nearly full', 'warning');
  process.stdout.write('first stray\n');
  process.stdout.write('{"jsonrpc":"2.0","method":"notifications/message","params":{"level":"info","data":"\\u5927\\u962a"}}\n');
  process.stdout.write('second stray\n');
  console.error('\x1b[32mready\x1b[0m <img src=x onerror=alert(1)>');`;

test('filters by text, stream, method, id and finding', async ({ page, openPage, sandbox }) => {
  await openPage(['--', ...scripted(sandbox, CHATTY)]);
  const inspector = new Inspector(page);
  const cases: [string, RegExp[]][] = [
    ['東京 SUNNY', [/info.*sunny in 東京/]],
    ['大阪', [/大阪/]],
    ['"nearly full"', [/warning.*disk nearly full/]],
    ['stream:stderr', [/ready <img src=x onerror=alert\(1\)>$/]],
    ['method:tools/list', [/tools\/list #1/, /tools\/list #1.*forecast/]],
    ['id:0', [/initialize #0/, /initialize #0.*protocolVersion/]],
    ['is:finding', [/first stray/, /second stray/]],
    ['is:finding -second', [/first stray/]],
    ['is:unanswered', []],
  ];
  for (const [filter, rows] of cases) {
    await inspector.filter.fill(filter);
    await expect(inspector.rows, filter).toHaveText(rows);
  }
  await expect(page.getByText('No row matches the filter.')).toBeVisible();
  await expectAccessible(page);
});

test('a lane is widened by its heading, or by a filter that empties the others', async ({
  page,
  openPage,
  sandbox,
}) => {
  await openPage(['--', ...scripted(sandbox, CHATTY)]);
  const heading = page.getByRole('button', { name: 'stderr logs' });
  const width = async () => (await heading.boundingBox())?.width;
  await heading.click();
  await expect.poll(width).toBeGreaterThan(700);
  await heading.click();
  await expect.poll(width).toBeLessThan(400);
  await new Inspector(page).filter.fill('stream:stderr');
  await expect.poll(width).toBeGreaterThan(700);
});

test('works by keyboard alone', async ({ page, openPage, sandbox }) => {
  await openPage(['--', ...scripted(sandbox, CHATTY)]);
  const inspector = new Inspector(page);
  await expect(inspector.row('second stray')).toBeVisible();
  const steps: [string, RegExp][] = [
    ['n', /first stray/],
    ['n', /second stray/],
    ['n', /first stray/],
    ['p', /second stray/],
  ];
  for (const [key, row] of steps) {
    await page.keyboard.press(key);
    await expect(inspector.selectedRow).toHaveText(row);
  }
  await page.keyboard.press('2');
  await expect(inspector.details.getByRole('textbox')).toHaveText('second stray');

  await inspector.timeline.focus();
  await page.keyboard.press('Home');
  await expect(inspector.selectedRow).toContainText('initialize');

  await page.keyboard.press('/');
  await page.keyboard.type('stray');
  await expect(inspector.rows).toHaveCount(2);
  await page.keyboard.press('Enter');
  await page.keyboard.press('?');
  await expect(page.getByRole('dialog', { name: 'Keys and filters' })).toContainText('Next and previous finding');
  await expectAccessible(page);
});

test('copies a line as JSON, text and hex', async ({ page, context, openPage, sandbox }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const line = '{"jsonrpc":"2.0","method":"note","params":{"big":12345678901234567890}}';
  await openPage(['--', ...scripted(sandbox, `console.log(${JSON.stringify(line)});`)]);
  const inspector = new Inspector(page);
  await inspector.row('note').click();
  const copies = { Message: '    "big": 12345678901234567890', Raw: line, Hex: '7d 7d 0a' };
  for (const [tab, text] of Object.entries(copies)) {
    await inspector.tab(tab).click();
    await expect(inspector.details.getByRole('textbox', { name: tab })).toBeVisible();
    await inspector.details.getByRole('button', { name: /^Cop/ }).click();
    await expect.poll(() => page.evaluate('navigator.clipboard.readText()')).toContain(text);
  }
});

test('follows the tail until the user scrolls away', async ({ page, openPage, sandbox }) => {
  const script = `
    for (let n = 1; n <= 50_000; n++) log('burst ' + n);
    await cue('more');
    for (let n = 1; n <= 100; n++) log('later ' + n);`;
  await openPage(['--', ...scripted(sandbox, script)]);
  const inspector = new Inspector(page);
  await expect(inspector.row('burst 50000')).toBeInViewport();
  await expect(page.getByText('50,005 rows')).toBeVisible();

  await inspector.timeline.hover();
  await page.mouse.wheel(0, -2400);
  await expect(inspector.row('burst 49900')).toBeInViewport();
  sandbox.write('more', '');
  await expect(page.getByText('50,105 rows')).toBeVisible();
  await expect(inspector.row('burst 49900')).toBeInViewport();

  await inspector.button('Follow').click();
  await expect(inspector.row('later 100')).toBeInViewport();
});

test('reaches both ends of a long message, and survives a deep one', async ({ page, openPage, sandbox }) => {
  const script = `
    log('開始' + 'あ'.repeat(2e6) + '終了');
    console.log('{"jsonrpc":"2.0","method":"deep","params":{"a":' + '['.repeat(1e5) + ']'.repeat(1e5) + '}}');`;
  await openPage(['--', ...scripted(sandbox, script)]);
  const inspector = new Inspector(page);
  await inspector.row('6 MB').click();
  await expect(inspector.details).toContainText('"data": "開始あああ');
  await inspector.button('Format all').click();
  await expect(inspector.details).toContainText(/1,99\d,\d+ more characters, in Raw … あ+終了"/);
  await inspector.tab('Raw').click();
  await page.getByRole('spinbutton', { name: 'Part' }).fill('24');
  await expect(async () => {
    await inspector.details.getByRole('textbox').press('ControlOrMeta+End');
    expect(await inspector.details.innerText()).toContain('あああ終了"}}');
  }).toPass();

  await inspector.tab('Message').click();
  await inspector.row('deep').click();
  await expect(inspector.details).toContainText('"deep"');
});

test.describe('on a dense screen', () => {
  test.use({ deviceScaleFactor: 2 });

  test('scrolls through more rows than an element can be tall', async ({ page, openPage, sandbox }) => {
    const text = Array.from({ length: 800_000 }, (_, at) => `row ${at + 1}.\n`).join('');
    const records = [
      { format: 'stdioscope', version: 1 },
      { t: 1, stream: 'stderr', text },
    ];
    await openPage(['open', sandbox.write('long.jsonl', records.map((record) => JSON.stringify(record)).join('\n'))]);
    const inspector = new Inspector(page);
    await expect(page.getByText('800,000 rows')).toBeVisible();
    await inspector.timeline.hover();
    await page.mouse.wheel(0, 24 * 100);
    // A turn moves by rows, not by the scrollbar's share. An emulated screen may count its pixels as the device's.
    await expect(inspector.rows.first()).toContainText(/row (101|51)\./);
    await inspector.timeline.evaluate((element) => element.scrollTo({ top: element.scrollHeight }));
    await expect(inspector.row('row 800000.')).toBeInViewport({ ratio: 0.9 });

    await inspector.filter.fill('999.');
    await expect(page.getByText('800 of 800,000 rows')).toBeVisible();
    await expect(inspector.rows.first()).toContainText('row 999.');
  });
});
