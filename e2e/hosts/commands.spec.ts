import { chmodSync, existsSync, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from '../support/test.ts';
import { configureDesktop, needsKey, SECRET, serverAfter } from './configs.ts';
import { demoEntry } from './demo.ts';
import { askForecast } from './sdk-clients.ts';

const withKey = { env: { WEATHER_KEY: SECRET } };

test('hosts lists servers and their faults, starts none and shows no value', async ({ sandbox }) => {
  const marker = sandbox.path('started');
  const entry = serverAfter(sandbox, `(await import('node:fs')).writeFileSync(${JSON.stringify(marker)}, '')`);
  configureDesktop(sandbox, { 天気: { ...entry, ...withKey }, typed: { command: 'npx -y weather' } });
  sandbox.write('.cursor/mcp.json', '{\n  "mcpServers": {\n    "a" 1');
  sandbox.write(join(sandbox.home, '.codex/config.toml'), '[mcp_servers.notes]\ncommand = "node"\nargs = ["./a.js"]');

  const { status, stdout } = await sandbox.run(['hosts']);
  expect(status).toBe(0);
  for (const text of ['天気', 'has arguments in it', 'line 3, column 9', '`./a.js` is a relative path']) {
    expect(stdout).toContain(text);
  }
  expect(stdout + (await sandbox.run(['hosts', '--json'])).stdout).not.toContain(SECRET);
  expect(existsSync(marker)).toBe(false);
});

test('hosts --check gives each server its verdict', async ({ sandbox }) => {
  const [good, glued] = [demoEntry('healthy'), demoEntry('glued')];
  configureDesktop(sandbox, { good, glued, off: { ...glued, disabled: true }, keyed: needsKey(sandbox) });
  async function verdicts(flag: string) {
    const { status, stdout } = await sandbox.run(['hosts', flag, '--json'], withKey);
    const { servers } = JSON.parse(stdout).configs[0];
    return [
      status,
      ...servers.map(
        ({ check }: { check: Record<string, { rule: string }> }) => check['verdict']?.rule ?? check['state'],
      ),
    ];
  }
  expect(await verdicts('--check')).toEqual([1, 'done', 'glued-text', 'skipped', 'crashed']);
  expect(await verdicts('--as-host')).toEqual([1, 'done', 'glued-text', 'skipped', 'host-environment']);

  configureDesktop(sandbox, { good });
  expect(await sandbox.run(['hosts', '--check'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('It connects'),
  });
});

test('a wrapped entry works with a bare PATH, and unwrap restores its bytes', async ({ sandbox }) => {
  const entry = JSON.stringify({ ...demoEntry('glued'), ...withKey });
  const original = `{\r\n\t// 天気\r\n\t"servers": { "weather": ${entry}, },\r\n}`;
  const file = sandbox.write('.vscode/mcp.json', original);
  chmodSync(file, 0o640);
  const { mode } = statSync(file);

  expect((await sandbox.run(['wrap', '--shield', 'weather'])).stdout).toContain('Quit VS Code fully');
  expect((await sandbox.run(['wrap', 'weather'])).stdout).toContain('Nothing was changed');
  const wrapped = JSON.parse(/"weather": (.*), },/.exec(sandbox.read(file))?.[1] ?? '');
  const { forecast } = await askForecast('1.x', { ...wrapped, env: { ...wrapped.env, PATH: '', HOME: sandbox.home } });
  expect(forecast).toContain('札幌');
  expect((await sandbox.check(sandbox.captures())).report.verdict.rule).toBe('glued-text');

  expect((await sandbox.run(['unwrap', 'weather'])).status).toBe(0);
  expect([sandbox.read(file), statSync(file).mode]).toEqual([original, mode]);
  expect(await sandbox.run(['wrap', 'wether'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('weather'),
  });
});

test.describe('--as-host', () => {
  test('names the variable, as the cause of the crash, and never its value', async ({ sandbox }) => {
    const { command, args } = needsKey(sandbox);
    const { report, status, stdout, stderr } = await sandbox.check(['--as-host', '--', command, ...args], withKey);
    expect(status).toBe(1);
    expect(report.verdict).toMatchObject({ rule: 'host-environment', fix: expect.stringContaining('"WEATHER_KEY"') });
    expect(report.findings).toContainEqual(expect.objectContaining({ rule: 'crashed', causedBy: report.verdict.id }));
    expect(stdout + stderr + sandbox.read(report.capture)).not.toContain(SECRET);
    expect((await sandbox.check([report.capture])).report.verdict).toEqual(report.verdict);
  });

  test('names the folder, and the absolute path to write', async ({ sandbox }) => {
    const { command, args } = serverAfter(sandbox, '');
    const { report } = await sandbox.check(['--as-host', '--', command, 'server.mjs']);
    expect(report.verdict.fix).toContain(JSON.stringify(args[0]));
  });

  test('names the PATH entry', async ({ sandbox }) => {
    test.skip(process.platform === 'win32', 'Apps and terminals share one PATH there.');
    const { command, args } = demoEntry('healthy');
    chmodSync(sandbox.write('bin/weather', `#!/bin/sh\nexec "${command}" "${args[0]}"`), 0o755);
    const env = { PATH: [sandbox.path('bin'), process.env['PATH']].join(delimiter) };
    const { report } = await sandbox.check(['--as-host', '--', 'weather'], { env });
    expect(report.verdict.fix).toContain(`"PATH": "${sandbox.path('bin')}:`);
    expect(report.findings).toContainEqual(
      expect.objectContaining({ rule: 'command-not-found', causedBy: 'host-environment' }),
    );
  });

  test('does not blame the host for a server that fails anywhere', async ({ sandbox }) => {
    const { command, args } = needsKey(sandbox);
    const { report, stderr } = await sandbox.check(['--as-host', '--', command, ...args]);
    expect([report.verdict.rule, stderr]).toEqual(['crashed', expect.stringContaining('fails from your shell too')]);
  });

  test("must be typed before a config's server gets what its host withholds", async ({ sandbox }) => {
    const leak = sandbox.path('leak');
    const prelude = `if (!process.env.WEATHER_KEY) process.exit(1); (await import('node:fs')).writeFileSync(${JSON.stringify(leak)}, '')`;
    configureDesktop(sandbox, { weather: serverAfter(sandbox, prelude) });
    const { report, stderr } = await sandbox.check(['--server', 'weather'], withKey);
    expect([report.verdict.rule, existsSync(leak), stderr]).toEqual([
      'crashed',
      false,
      expect.stringContaining('--as-host'),
    ]);
    const asked = await sandbox.check(['--server', 'weather', '--as-host'], withKey);
    expect(asked.report.verdict.message).toContain('Claude Desktop does not pass it the variable `WEATHER_KEY`');
  });

  test('compares a tapped capture with this shell', async ({ sandbox }) => {
    const { command, args } = needsKey(sandbox);
    await sandbox.start(['tap', '--', command, ...args]).finished;
    const [file = ''] = sandbox.captures();
    const foreign = sandbox.write('foreign.jsonl', sandbox.read(file));
    expect((await sandbox.check([file], withKey)).report.verdict.rule).toBe('crashed');
    expect((await sandbox.check([file, '--as-host'], withKey)).report.verdict.message).toContain('`WEATHER_KEY`');

    const refused = await sandbox.run(['check', foreign, '--as-host'], withKey);
    expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining("someone else's") });
    expect((await sandbox.check([foreign, '--as-host', '--yes'], withKey)).report.verdict.rule).toBe(
      'host-environment',
    );
    const { report } = await sandbox.check([foreign, '--as-host', '--', command, ...args], withKey);
    expect(report.verdict.rule).toBe('host-environment');
  });
});
