import { copyFileSync, existsSync } from 'node:fs';
import { recorded } from '../support/recorded.ts';
import { expect, test } from '../support/test.ts';
import { compile, linesIn, NODE, PYTHON, typeScriptServer, writeProject } from './projects.ts';

const SERVE = `await import('./serve.js');`;
const GREETING = { 'main.js': ['// 挨拶', `console.log('started');`, SERVE] };
const MAIN = ['--', NODE, 'main.js'];
const OFFLINE_NPM = { env: { npm_config_update_notifier: 'false', npm_config_offline: 'true' } };

test('dotenv is named, with the import that reached it', async ({ sandbox }) => {
  writeProject(sandbox, { 'main.js': [`import dotenv from 'dotenv';`, 'dotenv.config();', SERVE] });
  const { stdout, stderr, status } = await sandbox.run(['check', ...MAIN]);
  expect(status).toBe(1);
  expect(stderr).toMatch(/stray-text.*Starting the server again to find the line/s);
  expect(stdout).toMatch(/Written by dotenv \(.*dotenv.lib.main\.js:\d+\)/);
  expect(stdout).toMatch(/Reached from main\.js:2\n.*\n\s*> 2 \| dotenv\.config\(\);/);
});

test('glue in a compiled TypeScript server is followed back to the source', async ({ sandbox }) => {
  writeProject(sandbox, { 'src/index.ts': typeScriptServer(`process.stdout.write('started');`) });
  await compile(sandbox);
  const { report } = await sandbox.check(['--', NODE, 'build/index.js']);
  expect(report.verdict).toMatchObject({ rule: 'glued-text', source: { file: sandbox.path('src/index.ts'), line: 8 } });

  const reopened = await sandbox.check([report.capture]);
  expect(reopened.report.verdict.source).toEqual(report.verdict.source);
});

test('through npx and tsx', async ({ sandbox }) => {
  writeProject(sandbox, { 'src/index.ts': typeScriptServer(`console.info(info.name, 'started');`) });
  const { report } = await sandbox.check(['--', 'npx', '--no', 'tsx', 'src/index.ts'], OFFLINE_NPM);
  expect(report.verdict.source).toMatchObject({ file: sandbox.path('src/index.ts'), line: 8 });
});

test("through npm start, the server's line is told from npm's own", async ({ sandbox }) => {
  writeProject(sandbox, GREETING);
  const { report } = await sandbox.check(['--', 'npm', 'start'], OFFLINE_NPM);
  expect(report.verdict.source).toMatchObject({ file: sandbox.path('main.js'), line: 2 });
  expect(report.verdict.sourceNote).toContain('not of line 2. The launcher, `npm`, writes');
});

test("Python's print is found though its buffer holds it until the exit", async ({ sandbox }) => {
  writeProject(sandbox, { 'main.py': ['# 挨拶', `print("started")`, 'import serve'] });
  const { report } = await sandbox.check(['--', PYTHON, 'main.py'], { env: { PYTHONUNBUFFERED: undefined } });
  expect(report.verdict).toMatchObject({ line: 2, source: { file: sandbox.path('main.py'), line: 2 } });
});

test('each finding gets its own writer, and further writers are listed', async ({ sandbox }) => {
  const statements = [`console.log('one');`, `console.log('two');`, `console.log('{"level":30}');`, SERVE];
  writeProject(sandbox, { 'main.js': statements });
  const { report } = await sandbox.check(MAIN);
  expect(report.findings).toMatchObject([
    { rule: 'stray-text', source: { line: 1 }, sourceNote: 'Other lines were written by `main.js:2`.' },
    { rule: 'stray-json', source: { line: 3 } },
  ]);
  expect(linesIn(sandbox, 'starts.txt')).toBeLessThanOrEqual(2);
});

test('of two messages on a line, the one without its newline is blamed', async ({ sandbox }) => {
  const notification = `process.stdout.write('{"jsonrpc":"2.0","method":"notifications/tools/list_changed"}');`;
  writeProject(sandbox, { 'main.js': [notification, SERVE] });
  const { report } = await sandbox.check(MAIN);
  expect(report.verdict).toMatchObject({ rule: 'concatenated-messages', source: { file: sandbox.path('main.js') } });
});

test("a helper's captured output is blamed on the line that prints it", async ({ sandbox }) => {
  writeProject(sandbox, {
    'helper.js': [`console.log('v1.2');`],
    'main.js': [
      `const { execFileSync } = await import('node:child_process');`,
      `process.stdout.write(execFileSync(process.execPath, ['helper.js']));`,
      'await new Promise((slowly) => setTimeout(slowly, 300));',
      SERVE,
    ],
  });
  const { report } = await sandbox.check(MAIN);
  expect(report.verdict.source).toMatchObject({ file: sandbox.path('main.js'), line: 2 });
});

test("a shell script's own echo is put down to the launcher", async ({ sandbox }) => {
  test.skip(process.platform === 'win32', 'It needs sh');
  writeProject(sandbox, { 'main.js': [SERVE] });
  const { verdict } = (await sandbox.check(['--', 'sh', '-c', 'echo hello; exec "$0" main.js', NODE])).report;
  expect([verdict.source, verdict.sourceNote]).toEqual([undefined, expect.stringContaining('the launcher (`sh`)')]);
});

test('the first run is not traced, and --no-rerun makes no other', async ({ sandbox }) => {
  writeProject(sandbox, { 'main.js': [`console.log('options:', process.env.NODE_OPTIONS);`, SERVE] });
  const { report } = await sandbox.check(['--no-rerun', ...MAIN], { env: { NODE_OPTIONS: undefined } });
  expect(recorded(report.capture).bytes('stdout').toString()).toMatch(/^options: undefined\n/);
  expect([report.verdict.source, linesIn(sandbox, 'starts.txt')]).toEqual([undefined, 1]);
});

test('a tool is called again only with --locate', async ({ sandbox }) => {
  writeProject(sandbox, { 'main.js': [SERVE] });
  const unasked = await sandbox.check(['--call', 'search', ...MAIN]);
  expect([unasked.report.verdict.source, linesIn(sandbox, 'calls.txt')]).toEqual([undefined, 1]);
  expect(unasked.report.verdict.sourceNote).toMatch(/after `tools\/call search`.*`--locate`/);

  const asked = await sandbox.check(['--locate', '--call', 'search', ...MAIN]);
  expect(asked.report.verdict.source).toMatchObject({ file: sandbox.path('serve.js'), line: 9 });
  expect(linesIn(sandbox, 'calls.txt')).toBe(3);
});

test('the last words of a crash are traced only on request', async ({ sandbox }) => {
  writeProject(sandbox, { 'main.js': [`console.log('API_KEY is missing');`, 'process.exit(1);'] });
  const strayIn = async (args: string[]) =>
    (await sandbox.check(args)).report.findings.find(({ rule }: { rule: string }) => rule === 'stray-text');
  expect(await strayIn(MAIN)).not.toHaveProperty('source');
  expect(await strayIn(['--locate', ...MAIN])).toMatchObject({ causedBy: 'crashed', source: { line: 1 } });
});

test('no line is named when the code has changed since the capture', async ({ sandbox }) => {
  writeProject(sandbox, GREETING);
  const { report } = await sandbox.check(['--no-rerun', ...MAIN]);
  sandbox.write('main.js', `console.log('something else');\n${SERVE}`);
  const { verdict } = (await sandbox.check(['--locate', report.capture])).report;
  expect(verdict.source).toBeUndefined();
  expect(verdict.sourceNote).toMatch(/other text, from `main\.js:1`.*may have changed/);
});

test("a tapped session is located on request, with the host's own requests", async ({ sandbox }) => {
  writeProject(sandbox, { 'main.js': [SERVE] });
  const clientInfo = { name: 'host', version: '1' };
  const input = [
    { id: 'a', method: 'initialize', params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo } },
    { method: 'notifications/initialized' },
    { id: 'b', method: 'tools/call', params: { name: 'search' } },
  ].map((message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  await sandbox.run(['tap', ...MAIN], { input: input.join('') });
  const [capture = ''] = sandbox.captures();

  await sandbox.check([capture]);
  expect(linesIn(sandbox, 'starts.txt')).toBe(1);
  const { report } = await sandbox.check([capture, '--locate']);
  expect(report.verdict.source).toMatchObject({ file: sandbox.path('serve.js'), line: 9 });
  expect(sandbox.captures()).toEqual([capture]);
});

test("someone else's capture runs only my command, or its own with my yes", async ({ sandbox }) => {
  writeProject(sandbox, GREETING);
  const { report } = await sandbox.check(['--no-rerun', ...MAIN]);
  copyFileSync(report.capture, sandbox.path('theirs.jsonl'));

  const refused = await sandbox.run(['check', '--locate', 'theirs.jsonl']);
  expect([refused.status, linesIn(sandbox, 'starts.txt')]).toEqual([2, 1]);
  for (const consent of [MAIN, ['--yes']]) {
    const located = await sandbox.check(['--locate', 'theirs.jsonl', ...consent]);
    expect(located.report.verdict.source).toMatchObject({ line: 2 });
  }
  expect(existsSync(sandbox.path('theirs.jsonl.evidence'))).toBe(false);
});

test('an export keeps the place without the user, and the code only with --keep-content', async ({ sandbox }) => {
  writeProject(sandbox, { 'main.js': ['// an unpublished remark', `console.log('started');`, SERVE] });
  const { report } = await sandbox.check(MAIN);
  const text = sandbox.write('mine.jsonl', '');
  sandbox.write(
    text,
    sandbox.read(report.capture).replaceAll(JSON.stringify(sandbox.cwd).slice(1, -1), '/home/hanako/app'),
  );

  await sandbox.run(['export', 'mine.jsonl', '-o', 'default.jsonl']);
  await sandbox.run(['export', 'mine.jsonl', '-o', 'full.jsonl', '--keep-content']);
  const { source } = (await sandbox.check(['default.jsonl'])).report.verdict;
  expect(source).toMatchObject({ file: expect.stringMatching(/app.main\.js$/), line: 2 });
  expect(sandbox.read('default.jsonl')).not.toMatch(/hanako|unpublished/);
  expect(sandbox.read('full.jsonl')).toContain('unpublished');
  expect(sandbox.read('full.jsonl')).not.toContain('hanako');
});
