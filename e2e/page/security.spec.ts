import { once } from 'node:events';
import { chmodSync, symlinkSync } from 'node:fs';
import { request } from 'node:http';
import { WebSocket } from 'ws';
import { expect, expectAccessible, test } from '../support/test.ts';
import { scripted } from './scripted.ts';

type Headers = Record<string, string>;

const UPGRADE = {
  connection: 'upgrade',
  upgrade: 'websocket',
  'sec-websocket-version': '13',
  'sec-websocket-key': Buffer.alloc(16).toString('base64'),
};

function partsOf(link: string) {
  const { origin, port, searchParams, hash } = new URL(link);
  return { origin, port, token: searchParams.get('token') ?? '', path: `/api${hash.slice(1)}` };
}

/** `fetch` lets no caller set Host. */
function statusOf(url: string, headers: Headers = {}, method = 'GET'): Promise<number | undefined> {
  return new Promise((resolve, reject) => {
    const sent = request(url, { method, headers, agent: false }).on('error', reject);
    sent.on('response', (response) => resolve(response.resume().statusCode));
    sent.on('upgrade', (response, socket) => {
      socket.destroy();
      resolve(response.statusCode);
    });
    sent.end();
  });
}

test('the API and the feed refuse a missing token, a wrong Origin and a wrong Host', async ({ sandbox }) => {
  const { origin, port, token, path } = partsOf((await sandbox.serve(['--', ...scripted(sandbox)])).url);
  expect(origin).toBe(`http://127.0.0.1:${port}`);

  const targets: [string, Headers, string, number][] = [
    [`${origin}/api/captures`, {}, 'GET', 200],
    [`${origin}${path}/feed`, UPGRADE, 'GET', 101],
    [`${origin}${path}/close-stdin`, {}, 'POST', 200],
  ];
  for (const [url, headers, method, accepted] of targets) {
    const status = (query: string, more?: Headers) => statusOf(url + query, { ...headers, ...more }, method);
    const query = `?token=${token}`;
    expect(await status('')).toBe(401);
    expect(await status(`${query}x`)).toBe(401);
    expect(await status('', { cookie: `token=${token}` })).toBe(401);
    for (const other of ['https://example.test', 'null', 'http://127.0.0.1:1']) {
      expect(await status(query, { origin: other })).toBe(403);
    }
    for (const host of [`example.test:${port}`, `127.0.0.1.example.test:${port}`]) {
      expect(await status(query, { host, origin: `http://${host}` })).toBe(403);
    }
    expect(await status(query, { origin })).toBe(accepted);
  }
});

test('each start has its own token', async ({ sandbox }) => {
  const first = partsOf((await sandbox.serve()).url);
  const second = partsOf((await sandbox.serve()).url);
  expect(await statusOf(`${second.origin}/api/captures?token=${first.token}`)).toBe(401);
});

test('without the token, the page says where the link is', async ({ page, sandbox }) => {
  const { origin, token } = partsOf((await sandbox.serve()).url);
  const response = await page.goto(origin);
  await expect(page.getByRole('heading', { name: 'Open the link from your terminal' })).toBeVisible();
  expect(await response?.text()).not.toContain(token);
  expect(response?.headers()['content-security-policy']).toContain(`frame-ancestors 'none'`);
  await expectAccessible(page);
});

test('the browser is opened on a link that works once, and holds no token', async ({ page, sandbox }) => {
  test.skip(process.platform !== 'linux', 'Only xdg-open can be told which browser to run.');
  const browser = sandbox.write('browser', '#!/bin/sh\nprintf %s "$1" > opened\n');
  chmodSync(browser, 0o755);
  const env = {
    PATH: `${sandbox.cwd}:/usr/bin:/bin`,
    BROWSER: browser,
    DISPLAY: undefined,
    WAYLAND_DISPLAY: undefined,
  };
  symlinkSync(browser, sandbox.path('xdg-open'));
  const [printed] = await sandbox.start(['--port', '0', '--', ...scripted(sandbox)], { env }).waitFor(/http\S+(?=\n)/);
  await expect(() => expect(sandbox.read('opened')).toContain('http')).toPass();
  const opened = sandbox.read('opened');
  expect(opened).not.toContain(partsOf(printed).token);

  await page.goto(opened);
  await expect(page).toHaveURL(printed);
  await page.goto(opened);
  await expect(page.getByRole('heading', { name: 'Open the link from your terminal' })).toBeVisible();
});

test('an id leads out of no folder', async ({ sandbox }) => {
  const { origin, token } = partsOf((await sandbox.serve()).url);
  sandbox.write('outside.jsonl', '{"format":"stdioscope","version":1}\n');
  for (const id of ['../../work/outside', 'imported-../../work/outside']) {
    const url = `${origin}/api/captures/${encodeURIComponent(id)}`;
    expect(await statusOf(`${url}/bytes?stream=stdin&offset=0&length=1&token=${token}`)).toBe(400);
    expect(await statusOf(`${url}?token=${token}`, {}, 'DELETE')).toBe(400);
  }
  expect(sandbox.read('outside.jsonl')).not.toBe('');
});

test('a tab that stops asking is sent nothing, while the server goes on', async ({ sandbox }) => {
  const script = `
    await cue('go');
    for (let n = 0; n < 20_000; n++) log('burst ' + n);`;
  const { origin, token, path } = partsOf((await sandbox.serve(['--', ...scripted(sandbox, script)])).url);
  async function connect() {
    const socket = new WebSocket(`${origin}${path}/feed?token=${token}`);
    const frames: { window?: { rowCount: number; rows: unknown[] } }[] = [];
    socket.on('message', (data: Buffer) => frames.push(JSON.parse(data.toString())));
    await once(socket, 'open');
    socket.send('{"type":"ready"}');
    await once(socket, 'message');
    return { socket, frames };
  }
  const stalled = await connect();
  const lively = await connect();
  sandbox.write('go', '');
  while ((lively.frames.at(-1)?.window?.rowCount ?? 0) < 20_005) {
    lively.socket.send('{"type":"ready"}');
    await once(lively.socket, 'message');
  }
  expect(stalled.frames).toHaveLength(1);
  expect(lively.frames.at(-1)?.window?.rows.length).toBeLessThan(100);

  stalled.socket.send('not a command');
  expect((await once(stalled.socket, 'close'))[0]).toBe(1008);
  lively.socket.close();
});
