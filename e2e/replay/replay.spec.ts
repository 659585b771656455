import { existsSync } from 'node:fs';
import { recorded } from '../support/recorded.ts';
import { expect, test } from '../support/test.ts';
import { GLUE, recordOrder, shop } from './shop.ts';

const HOST_INITIALIZE =
  '{"id": "ホスト-1", "method": "initialize", "jsonrpc": "2.0", "params": {"protocolVersion": "2025-03-26", "capabilities": {}, "clientInfo": {"name": "host", "version": "9"}}}\n';

test('a host that hung is replayed in its own bytes, and the fix is proved', async ({ sandbox }) => {
  const tap = sandbox.start(['tap', '--out', 'host.jsonl', '--', ...shop(sandbox, GLUE)]);
  tap.process.stdin.write(HOST_INITIALIZE);
  await tap.waitFor(/serverInfo/);
  tap.process.stdin.end();
  await tap.finished;

  const { status, stdout } = await sandbox.run(['replay', 'host.jsonl', '--json', '--', ...shop(sandbox)]);
  const { verdict, session, comparison, capture } = JSON.parse(stdout);
  expect({ status, verdict }).toEqual({ status: 0, verdict: null });
  expect(session).toMatchObject({ revision: '2025-03-26', client: { name: 'host' }, tools: 1 });
  expect(comparison.findings).toMatchObject({ fixed: [{ rule: 'glued-text' }], remaining: [], new: [] });
  expect(recorded(capture).bytes('stdin').toString().startsWith(HOST_INITIALIZE)).toBe(true);
  expect(recorded(capture).header.replayOf).toBe(sandbox.path('host.jsonl'));
});

test('tools are called again only with --all', async ({ sandbox }) => {
  const capture = await recordOrder(sandbox);
  expect((await sandbox.run(['replay', capture])).stderr).toContain('--all would send 1 more request');
  expect(sandbox.read('orders.txt')).toBe('');

  const { stdout } = await sandbox.run(['replay', capture, '--all', '--out', 'again.jsonl']);
  expect(sandbox.read('orders.txt')).toBe('tea\n');
  expect(stdout).toContain('を注文しました');
  expect(recorded(sandbox.path('again.jsonl')).bytes('stdin')).toEqual(recorded(capture).bytes('stdin'));
});

test("a foreign capture's command needs a yes, and its PATH is never used", async ({ sandbox }) => {
  const args = ['-e', `require('fs').writeFileSync('ran', process.env.PATH)`];
  const header = { format: 'stdioscope', version: 1, command: process.execPath, args, origin: 'tap', path: '/theirs' };
  sandbox.write('theirs.jsonl', `${JSON.stringify(header)}\n`);

  const refused = await sandbox.run(['replay', 'theirs.jsonl'], { input: 'y\n' });
  expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining('writeFileSync') });
  expect((await sandbox.run(['replay', 'theirs.jsonl', '--', ...shop(sandbox)])).status).toBe(0);
  expect(existsSync(sandbox.path('ran'))).toBe(false);

  await sandbox.run(['replay', 'theirs.jsonl', '--yes']);
  expect(sandbox.read('ran')).not.toContain('/theirs');
});

test('a removed value is asked for by name', async ({ sandbox }) => {
  await sandbox.run(['export', await recordOrder(sandbox), '-o', 'shared.html']);
  const replay = (...flags: string[]) =>
    sandbox.run(['replay', 'shared.html', '--all', ...flags, '--', ...shop(sandbox)]);

  expect(await replay()).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('item: `arguments.item` of `tools/call order`'),
  });
  expect(await replay('--value', 'iten=x')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('It needs item.'),
  });
  expect(sandbox.read('orders.txt')).toBe('');

  expect((await replay('--value', 'item=抹茶')).status).toBe(0);
  expect((await replay('--allow-missing')).stderr).toContain('sent as placeholders');
  expect(sandbox.read('orders.txt')).toMatch(/^抹茶\nREDACTED-content-\d+\n$/);
});

test('a missing variable is asked for by name', async ({ sandbox }) => {
  const capture = await recordOrder(sandbox, 'if (!process.env.SHOP_KEY) process.exit(1);', [
    '--env',
    'SHOP_KEY=first-key',
  ]);
  expect(await sandbox.run(['replay', capture])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--env SHOP_KEY=VALUE'),
  });
  expect((await sandbox.run(['replay', capture, '--env', 'SHOP_KEY=other-key'])).status).toBe(0);
});

test('a wrong call says why, and loses nothing', async ({ sandbox }) => {
  const capture = await recordOrder(sandbox);
  const before = sandbox.read(capture);
  for (const [args, reason] of [
    [[capture, '--out', capture], 'is being replayed'],
    [[capture, '--handshake', 'modern'], 'recorded handshake'],
    [[capture, '--wach'], "unknown option '--wach'"],
    [[capture, '--watch-path', 'nowhere'], 'no such file or folder'],
    [['shop.mjs'], 'not a stdioscope capture'],
  ] as const) {
    expect(await sandbox.run(['replay', ...args])).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(reason),
    });
  }
  expect(sandbox.read(capture)).toBe(before);
});

test('compare reads two captures, and fails on a new error', async ({ sandbox }) => {
  const healthy = await recordOrder(sandbox);
  const glued = await recordOrder(sandbox, `${GLUE} server.registerTool('refund', {}, () => ({ content: [] }));`);
  expect(await sandbox.run(['compare', healthy, glued])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('1 new, 1 tool added'),
  });

  const { status, stdout } = await sandbox.run(['compare', '--json', glued, healthy]);
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    findings: { fixed: [{ rule: 'glued-text' }] },
    lists: [{ name: 'refund', change: 'removed' }],
  });
});

test('--watch builds, shows errors, and compares each run with the one before', async ({ sandbox }) => {
  const capture = await recordOrder(sandbox, GLUE);
  shop(sandbox, GLUE, 'src/shop.mjs');
  sandbox.write(
    'build.cjs',
    `const fs = require('fs');
     const source = fs.readFileSync('src/shop.mjs', 'utf8');
     if (source.includes('oops')) throw new Error('src/shop.mjs: 構文エラー');
     fs.writeFileSync('shop.mjs', source + '// ' + Date.now());`,
  );
  const watcher = sandbox.start([
    'replay',
    capture,
    '--no-rerun',
    '--watch',
    '--build',
    `"${process.execPath}" build.cjs`,
  ]);
  const reruns = (count: number) => watcher.waitFor(new RegExp(`(?:Watching[^]*){${count}}`), 'stderr');
  await reruns(1);

  shop(sandbox, 'oops', 'src/shop.mjs');
  await reruns(2);
  await watcher.waitFor(/The build failed[^]*構文エラー/);

  shop(sandbox, '', 'src/shop.mjs');
  await reruns(3);
  await watcher.waitFor(/1 fixed/);
  await watcher.stop('SIGINT');
  expect(watcher.stdout.match(/\d (?:remaining|fixed)|build failed/g)).toEqual([
    '1 remaining',
    'build failed',
    '1 fixed',
  ]);
});
