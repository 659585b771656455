import { linkSync, readdirSync } from 'node:fs';
import type { Sandbox } from '../support/sandbox.ts';
import { expect, test } from '../support/test.ts';
import { CONTENT, decoded, foundIn, LEAKY, SECRETS } from './leaky.ts';

const PRIVATE = [...SECRETS, ...CONTENT];

const record = async (sandbox: Sandbox) => (await sandbox.check(['--out', 'run.jsonl', ...LEAKY])).report;
const faultsOf = ({ findings }: { findings: Record<string, unknown>[] }) =>
  findings.map(({ rule, stream, line, causedBy }) => ({ rule, stream, line, causedBy }));

function writeLog(sandbox: Sandbox, text: string, times = 1): void {
  const chunk = `${JSON.stringify({ t: 1, stream: 'stderr', text })}\n`;
  sandbox.write('run.jsonl', `{"format":"stdioscope","version":1,"command":"node"}\n${chunk.repeat(times)}`);
}

test('a later process exports every format with nothing private, and the same faults', async ({ sandbox }) => {
  const report = await record(sandbox);
  const original = sandbox.read('run.jsonl');
  expect(foundIn(original, PRIVATE)).toEqual(PRIVATE);

  for (const out of ['shared.jsonl', 'shared.html', 'shared.md']) {
    const { status, stdout } = await sandbox.run(['export', 'run.jsonl', '-o', out]);
    expect(status).toBe(0);
    expect(stdout).toMatch(/Credentials +2\n +Environment values +1\n +User content +3\n +E-mail addresses +1\n/);
    expect(foundIn(sandbox.read(out), PRIVATE)).toEqual([]);
  }
  for (const out of ['shared.jsonl', 'shared.html']) {
    expect(faultsOf((await sandbox.check([out])).report)).toEqual(faultsOf(report));
  }
  expect(sandbox.read('shared.jsonl')).not.toContain('fingerprints');
  expect(sandbox.read('run.jsonl')).toBe(original);
});

test('a teammate replays an exported capture with a command of their own', async ({ sandbox }) => {
  await record(sandbox);
  await sandbox.run(['export', 'run.jsonl', '-o', 'shared.jsonl']);
  const { stdout } = await sandbox.run([
    'replay',
    '--json',
    '--no-rerun',
    'shared.jsonl',
    ...LEAKY.slice(LEAKY.indexOf('--')),
  ]);
  expect(JSON.parse(stdout).verdict.rule).toBe('glued-text');
});

test('the report has what an issue needs', async ({ sandbox }) => {
  await record(sandbox);
  const { stdout, stderr } = await sandbox.run(['export', 'run.jsonl', '-o', '-', '--format', 'markdown']);
  expect(stdout).toMatch(/^### stdioscope verdict: `glued-text`\n/);
  expect(stdout).toMatch(/Evidence \(stdout line 1, \d+ bytes at offset 0\):\n\n````text\n<\/script>/);
  expect(stdout).toMatch(/\*\*Command:\*\* `.*leaky-server\.js'? --api-key REDACTED-credential-\d+`/);
  expect(stdout).toContain(`**Runtime:** \`node ${process.versions.node}\``);
  expect(stdout).toMatch(/\*\*Protocol:\*\* `[\d-]+` requested, `[\d-]+` agreed\n- \*\*First method:\*\* `initialize`/);
  expect(stdout).toMatch(/\*\*Exit:\*\* status 0 after [\d.]+ m?s, once stdin was closed/);
  expect(stdout).toContain('ノートサーバー: /home/REDACTED-user-');
  expect(stderr).toMatch(/^Removed:/m);
});

test('the flags keep or remove more, and never keep a secret', async ({ sandbox }) => {
  const report = await record(sandbox);
  const exported = async (...flags: string[]) => {
    await sandbox.run(['export', 'run.jsonl', '-o', 'shared.jsonl', ...flags]);
    expect(faultsOf((await sandbox.check(['shared.jsonl'])).report)).toEqual(faultsOf(report));
    return foundIn(sandbox.read('shared.jsonl'), [...PRIVATE, 'build-host-7', 'Finds notes', 'tools/call']);
  };
  expect(await exported('--keep-content')).toEqual([...CONTENT, 'build-host-7', 'Finds notes', 'tools/call']);
  expect(await exported('--redact', 'build-host-7', '--redact', 'Finds')).toEqual(['tools/call']);
  expect(await exported('--structure-only')).toEqual(['tools/call']);
  expect(decoded(sandbox.read('shared.jsonl'))).toMatch(/UTF-8 text, \d+ bytes\n/);
});

test('the secrets in a .env file go, though only the server read it', async ({ sandbox }) => {
  sandbox.write('.env', '\ufeff# local\r\nDB_PASSWORD="silver fox"\r\nREGION=kanto\r\n');
  await sandbox.check([
    '--no-rerun',
    '--out',
    'run.jsonl',
    '--',
    process.execPath,
    '-e',
    'console.error(fs.readFileSync(".env", "utf8").split(/[="]/)[2], "in kanto")',
  ]);
  const { stdout } = await sandbox.run(['export', 'run.jsonl', '-o', '-', '--format', 'capture']);
  expect(stdout).toContain('REDACTED-environment-1 in kanto');
});

test('a refused export says why, and changes no file', async ({ sandbox }) => {
  writeLog(sandbox, 'started\n');
  linkSync(sandbox.path('run.jsonl'), sandbox.path('alias.jsonl'));
  sandbox.write('notes.md', 'mine');
  const original = sandbox.read('run.jsonl');
  sandbox.write('other.jsonl', original);
  const refusals: [string[], RegExp][] = [
    [['run.jsonl', '-o', './run.jsonl'], /is the capture itself/],
    [['run.jsonl', '-o', 'alias.jsonl'], /is the capture itself/],
    [['run.jsonl', '-o', 'other.jsonl'], /is another recording/],
    [['run.jsonl', '-o', 'out.txt'], /Cannot tell the format/],
    [['run.jsonl', '-o', 'missing/out.md'], /folder does not exist/],
    [['run.jsonl', '-o', 'out.md', '--redact', ' '], /needs some text/],
    [['run.jsonl', '-o', 'out.md', '--keep-content', '--structure-only'], /cannot be used with/],
    [['notes.md', '-o', 'out.md'], /not a stdioscope capture/],
    [['absent.jsonl', '-o', 'notes.md'], /no such file/],
  ];
  for (const [args, reason] of refusals) {
    expect(await sandbox.run(['export', ...args])).toMatchObject({ status: 2, stderr: expect.stringMatching(reason) });
  }
  expect(readdirSync(sandbox.cwd).toSorted()).toEqual(['alias.jsonl', 'notes.md', 'other.jsonl', 'run.jsonl']);
  expect([sandbox.read('run.jsonl'), sandbox.read('notes.md')]).toEqual([original, 'mine']);
});

test('a write that fails half-way leaves no file', async ({ sandbox }) => {
  test.skip(process.platform === 'win32', 'It needs a limit on the size of files.');
  writeLog(sandbox, 'started\n');
  const limited = ['sh', '-c', 'trap "" XFSZ; ulimit -f 64; exec "$@"', 'sh', ...sandbox.command];
  const outcome = await sandbox.spawn([...limited, 'export', 'run.jsonl', '-o', 'shared.html']).finished;
  expect(outcome).toMatchObject({ status: 2, stderr: expect.stringMatching(/Cannot write shared\.html\. EFBIG/) });
  expect(readdirSync(sandbox.cwd)).toEqual(['run.jsonl']);
});

test('a capture too large for a page is refused, with the way out', async ({ sandbox }) => {
  test.slow();
  writeLog(sandbox, `${'.'.repeat(9999)}\n`, 5100);
  const { status, stderr } = await sandbox.run(['export', 'run.jsonl', '-o', 'shared.html']);
  expect(status).toBe(2);
  expect(stderr).toMatch(/holds at most 50 MB\. Share it as a capture \(\.jsonl\)/);
  expect(readdirSync(sandbox.cwd)).toEqual(['run.jsonl']);
});
