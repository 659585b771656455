import { isRunning } from '../support/is-running.ts';
import { expect, expectAccessible, test } from '../support/test.ts';
import { Inspector } from './inspector.ts';
import { scripted } from './scripted.ts';

const typed = (words: string[]) => words.map((word) => `"${word}"`).join(' ');

test('launches from the form, with a folder and variables, beside another server', async ({
  page,
  openPage,
  sandbox,
}) => {
  await openPage(['--', ...scripted(sandbox, `log('the first');`)]);
  const inspector = new Inspector(page);
  await expect(inspector.row('the first')).toBeVisible();
  await page.keyboard.press('h');

  const [node = '', server = ''] = scripted(sandbox, `log('city: ' + process.env.CITY);`, '天気/second.mjs');
  await page.getByLabel('Command', { exact: true }).fill(typed([node, server, 'second.mjs']));
  await page.getByLabel('Folder').fill('天気');
  await inspector.button('Environment variable').click();
  await page.getByLabel('Name of variable 1').fill('CITY');
  await page.getByLabel('Value of CITY').fill('札幌');
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await expect(inspector.row('city: 札幌')).toBeVisible();

  await page.keyboard.press('h');
  await expect(page.getByRole('region', { name: 'Captures' }).getByText('live')).toHaveCount(2);
});

test('says what is wrong with a typed command', async ({ page, openPage }) => {
  await openPage();
  await page.getByLabel('Command', { exact: true }).fill('cd server && node index.js');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText('needs a shell');
});

test('restarts, closes stdin and stops, in every tab', async ({ page, context, openPage, sandbox }) => {
  const { url } = await openPage(['--', ...scripted(sandbox, `console.error('pid ' + process.pid);`)]);
  const inspector = new Inspector(page);
  const second = new Inspector(await context.newPage());
  await second.page.goto(url);
  const first = /pid \d+/.exec(await second.row('pid ').innerText())?.[0] ?? '';

  await inspector.button('Restart').click();
  for (const tab of [inspector, second]) await expect(tab.row('pid ')).not.toContainText(first);
  expect(isRunning(Number(first.slice(4)))).toBe(false);

  await inspector.button('Close stdin').click();
  await expect(second.row('stdin was closed')).toBeVisible();
  await expect(second.row('The server exited with status 0')).toBeVisible();

  await inspector.button('Restart').click();
  await expect(page.getByRole('banner')).toContainText('running');
  await inspector.button('Stop').click();
  await expect(page.getByRole('banner')).toContainText('exited 0');
  expect(sandbox.captures()).toHaveLength(3);
});

test('changes the command and a variable, and keeps the others', async ({ page, openPage, sandbox }) => {
  const body = 'log([import.meta.url.slice(-7), process.env.CITY, process.env.UNIT].join());';
  await openPage(['--env', 'CITY=Kyoto', '--', ...scripted(sandbox, body, 'old.mjs')]);
  const inspector = new Inspector(page);
  await page.getByRole('button', { name: 'old.mjs' }).click();
  await page.getByRole('menuitem', { name: 'Change the command' }).click();
  await page.getByLabel('Command', { exact: true }).fill(`UNIT=C ${typed(scripted(sandbox, body, 'new.mjs'))}`);
  await inspector.button('Run').click();
  await expect(inspector.row('new.mjs,Kyoto,C')).toBeVisible();
});

test('a reload and a dropped connection lose nothing', async ({ page, openPage, sandbox }) => {
  let drop = async (): Promise<void> => {};
  let isBlocked = false;
  await page.routeWebSocket(/feed/, (socket) => {
    if (isBlocked) return socket.close();
    socket.connectToServer();
    drop = () => socket.close();
  });
  await openPage(['--', ...scripted(sandbox, `log('note before'); await cue('go'); log('note after');`)]);
  const inspector = new Inspector(page);
  await expect(inspector.row('note before')).toBeVisible();
  await page.reload();
  await inspector.filter.fill('note');
  await expect(inspector.rows).toHaveText([/note before/]);

  isBlocked = true;
  await drop();
  await expect(page.getByRole('alert')).toContainText('Disconnected');
  await expectAccessible(page);
  sandbox.write('go', '');
  isBlocked = false;
  await expect(inspector.rows).toHaveText([/note before/, /note after/]);
  await expect(page.getByRole('alert')).toHaveCount(0);
});

for (const signal of ['SIGINT', 'SIGTERM', 'SIGKILL'] as const) {
  test(`no server or grandchild outlives a backend that gets ${signal}`, async ({ page, openPage, sandbox }) => {
    const script = `
      const { spawn } = await import('node:child_process');
      const child = spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)'], { stdio: 'inherit' });
      console.error('pids ' + process.pid + ' ' + child.pid);`;
    const backend = await openPage(['--', ...scripted(sandbox, script)]);
    const text = await new Inspector(page).row('pids').innerText();
    const pids = /pids (\d+) (\d+)/.exec(text)?.slice(1).map(Number) ?? [];
    expect(pids.map(isRunning)).toEqual([true, true]);

    await backend.child.stop(signal);
    await expect.poll(() => pids.map(isRunning)).toEqual([false, false]);
    await expect(page.getByRole('alert')).toContainText('Disconnected');

    await openPage();
    await page.getByRole('link', { name: 'script.mjs' }).click();
    await expect(new Inspector(page).row('pids')).toBeVisible();
    await expect(page.getByRole('banner')).not.toContainText('running');
  });
}

test('a port in use is named, and no server is started', async ({ sandbox }) => {
  const { port } = new URL((await sandbox.serve()).url);
  const { status, stderr } = await sandbox.run(['--port', port, '--no-open', '--', ...scripted(sandbox)]);
  expect(stderr).toContain(`Port ${port} is in use`);
  expect(status).toBe(2);
  expect(sandbox.captures()).toEqual([]);
});

test('a second backend follows the first one’s server, and cannot delete it', async ({ page, openPage, sandbox }) => {
  await sandbox.serve(['--', ...scripted(sandbox, `await cue('go'); log('seen by both');`)]);
  await openPage();
  const inspector = new Inspector(page);
  await page.getByRole('button', { name: /^Delete / }).click();
  await inspector.button('Delete').click();
  await expect(page.getByRole('alert')).toContainText('still recording');
  await inspector.button('Cancel').click();

  await page.getByRole('link', { name: 'script.mjs' }).click();
  await expect(inspector.verdict).toContainText('Connected');
  sandbox.write('go', '');
  await expect(inspector.row('seen by both')).toBeVisible();
  await expect(inspector.button('Stop')).toHaveCount(0);
});

test('flags may come before a subcommand, and `--` makes its name a server’s', async ({ sandbox, page }) => {
  const child = sandbox.start(['--port', '0', '--no-open', 'demo', 'healthy']);
  const [url] = await child.waitFor(/http:\S+(?=\n)/);
  expect(new URL(url).port).not.toBe('7810');

  await page.goto((await sandbox.serve(['--', 'prune'])).url);
  await expect(page.getByRole('article', { name: 'command-not-found' })).toContainText('prune');
});
