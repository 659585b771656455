import { existsSync, utimesSync } from 'node:fs';
import { dirname } from 'node:path';
import { demoFile, nodeServer } from '../support/paths.ts';
import { recorded } from '../support/recorded.ts';
import { expect, test } from '../support/test.ts';

const demo = (id: string) => [process.execPath, demoFile(id)];
const script = (code: string) => [process.execPath, '-e', code];

for (const [id, rule, timeout] of [
  ['healthy', undefined, '600000'],
  ['stray', 'stray-text', '600000'],
  ['glued', 'glued-text', '600000'],
  ['concatenated', 'concatenated-messages', '600000'],
  ['crash', 'crashed', '600000'],
  ['unanswered', 'unanswered-request', '4000'],
] as const) {
  test(`the ${id} demo gets the same report live and from its capture`, async ({ sandbox }) => {
    const live = await sandbox.check(['--timeout', timeout, '--', ...demo(id)]);
    expect(live.report.verdict?.rule).toBe(rule);
    expect(live.status).toBe(rule ? 1 : 0);
    const saved = await sandbox.run(['check', live.report.capture, '--json']);
    expect(JSON.parse(saved.stdout)).toEqual(live.report);
    expect(saved.status).toBe(live.status);
    expect(sandbox.captures()).toEqual([live.report.capture]);
  });
}

test('the text shows the line, a marker under the bytes, the fix and the checklist', async ({ sandbox }) => {
  const { stdout, stderr } = await sandbox.run(['check', '--', ...demo('glued')], { env: { CI: 'true' } });
  expect(stdout).toMatch(/^error\[glued-text\]: /);
  expect(stdout).toMatch(/ 1 \| started\{"result".*\n {4}\| \^{7}\n/);
  expect(stdout).toMatch(/Fix: .*console\.error/);
  expect(stdout).toContain('What clients do');
  expect(stdout).toMatch(/Traffic +\d requests, \d answered, 1 with a damaged reply;/);
  expect(stdout).toContain('Clean stdout ✖');
  expect(stdout + stderr).not.toContain('\u001b');
});

test('a finding shows while the run is still waiting', async ({ sandbox }) => {
  const check = sandbox.start([
    'check',
    '--timeout',
    '600000',
    '--',
    ...script('console.log("hi"); process.stdin.resume()'),
  ]);
  await check.waitFor(/stray-text/, 'stderr');
  expect(check.stdout).toBe('');
});

test('the time that a reply sat in a buffer is not given as its latency', async ({ sandbox }) => {
  const reply = {
    jsonrpc: '2.0',
    id: 0,
    result: { protocolVersion: '2025-11-25', capabilities: {}, serverInfo: { name: 'a', version: '1' } },
  };
  const server = script(
    `process.stdin.resume().on('end', () => console.log(${JSON.stringify(JSON.stringify(reply))}))`,
  );
  const { stdout } = await sandbox.run(['check', '--no-rerun', '--timeout', '3000', '--', ...server]);
  expect(stdout).toContain('error[unflushed-output]');
  expect(stdout).toMatch(/^Traffic(?!.*took)/m);
});

test('a stale build is a warning, which fails only under --strict', async ({ sandbox }) => {
  const built = sandbox.write(
    'dist/index.mjs',
    `import(${JSON.stringify(new URL('../servers/both-eras.mjs', import.meta.url))})`,
  );
  sandbox.write('src/index.mts', '');
  utimesSync(built, 1e9, 1e9);
  const { status, report } = await sandbox.check(['--', process.execPath, built]);
  expect([status, report.verdict.rule]).toEqual([0, 'stale-build']);
  expect((await sandbox.check(['--strict', report.capture])).status).toBe(1);
});

test('--env, --cwd and --out apply, also as a host, and no value is recorded', async ({ sandbox }) => {
  const folder = dirname(sandbox.write('天気/file', ''));
  const flags = [
    '--as-host',
    '--cwd',
    '天気',
    '--env',
    'GREETING=a=b',
    '--env',
    'UNUSED=not-for-the-file',
    '--out',
    'run.jsonl',
  ];
  const { stdout } = await sandbox.run(['check', ...flags, '--call', 'where', '--', ...nodeServer('both-eras.mjs')]);
  expect(stdout).toContain(`a=b ${folder}`);
  expect(sandbox.read('run.jsonl')).not.toContain('not-for-the-file');
  expect(recorded(sandbox.path('run.jsonl')).events).toContainEqual(
    expect.objectContaining({ event: 'runtime', version: process.versions.node }),
  );
});

test('a server comes from a config, with its inputs', async ({ sandbox }) => {
  const [command, ...args] = nodeServer('both-eras.mjs');
  sandbox.write(
    '.vscode/mcp.json',
    JSON.stringify({ servers: { mine: { command, args, env: { GREETING: '${input:word}' } } } }),
  );
  const { stdout } = await sandbox.run(['check', '--server', 'mine', '--input', 'word=hello', '--call', 'where']);
  expect(stdout).toContain('returned `hello ');
});

test('the server’s own flags reach it, also without the --', async ({ sandbox }) => {
  const { report } = await sandbox.check([...nodeServer('both-eras.mjs', 'serve', '--strict', '--port')]);
  expect(recorded(report.capture).header.args.slice(1)).toEqual(['serve', '--strict', '--port']);
});

test('checking a capture starts nothing', async ({ sandbox }) => {
  const { report } = await sandbox.check([
    '--no-rerun',
    '--',
    ...script('require("fs").appendFileSync("runs", "x"); console.log("hi")'),
  ]);
  await sandbox.check([report.capture]);
  expect(sandbox.read('runs')).toBe('x');
});

test('a reader that closes the pipe early causes no complaint', async ({ sandbox }) => {
  const check = sandbox.start(['check', '--', ...demo('healthy')]);
  check.process.stdout.destroy();
  expect(await check.finished).toMatchObject({ status: 0, stderr: expect.not.stringContaining('EPIPE') });
});

const WRONG_CALLS: [string[], RegExp][] = [
  [[], /Name a server or a capture/],
  [['missing.jsonl'], /missing\.jsonl\. There is no such file/],
  [['server.js'], /not a stdioscope capture.*check -- /],
  [['a.jsonl', 'b.jsonl'], /one capture/],
  [['a.jsonl', '--call', 'x'], /--call is for starting a server/],
  [['--nope', '--', 'node'], /unknown option '--nope'/],
  [['--timeout', '5s', '--', 'node'], /milliseconds/],
  [['--env', 'KEY', '--', 'node'], /NAME=VALUE/],
  [['--call', 'echo={text:1}', '--', 'node'], /JSON object/],
  [['--handshake', 'none', '--call', 'x', '--', 'node'], /needs a session/],
  [['--server', 'a', '--', 'node'], /not both/],
  [['--out', 'server.js', '--', 'node'], /server\.js.*not a capture/],
];

for (const [args, reason] of WRONG_CALLS) {
  test(`check ${args.join(' ')} is a wrong call`, async ({ sandbox }) => {
    sandbox.write('server.js', 'console.log("mine")\n');
    const { status, stdout, stderr } = await sandbox.run(['check', '--json', ...args]);
    expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
    expect(stderr).toMatch(reason);
    expect(sandbox.read('server.js')).toContain('mine');
    expect(existsSync(sandbox.dataFolder)).toBe(false);
  });
}
