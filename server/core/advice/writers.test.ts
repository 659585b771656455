import { execFileSync, execSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { writerOf, writersOf } from './writers.ts';

const quietly = { encoding: 'utf8', stdio: ['ignore', 'pipe', 'ignore'] } as const;
const stdoutOf = (code: string) =>
  execFileSync(process.execPath, ['-e', code], { ...quietly, cwd: import.meta.dirname });
const firstCode = (fix: string) => /`(.*?)`/.exec(fix)[1];

test.each([
  ['dotenv', 'dotenv.config()', (code) => code],
  ['pino', 'pino()', (code) => `${code}.info('up')`],
  [
    'winston',
    'new winston.transports.Console()',
    (code) => `winston.createLogger({ transports: [${code}] }).info('up')`,
  ],
])('the real %s is recognised, and the code in its fix silences it', (name, usual, use) => {
  const run = (code) => stdoutOf(`const ${name} = require('${name}'); ${use(code)}`);
  const writer = writerOf(run(usual));
  expect(writer.name).toBe(name);
  expect(run(firstCode(writer.fix))).toBe('');
});

test('the real npm is recognised, and its fix silences it', () => {
  const cwd = mkdtempSync(join(tmpdir(), 'stdioscope-npm-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  writeFileSync(join(cwd, 'package.json'), '{"name":"app","version":"1.0.0","scripts":{"start":"node -e 0"}}');
  const run = (command) =>
    execSync(command, { ...quietly, cwd, env: { ...process.env, npm_config_loglevel: 'notice' } });
  const [writer] = writersOf(run('npm start').split(/\r?\n/));
  expect(writer.name).toBe('npm');
  expect(run(`${firstCode(writer.fix)} start`)).toBe('');
});

test.each([
  ['Gradle', '> Task :run'],
  ['Maven', '[INFO] Scanning for projects...'],
  ['Spring Boot', '2026-01-02T03:04:05.678Z  INFO 100 --- [main] app.Main : up'],
  ['.NET logging', '\u001b[32minfo\u001b[39m: Microsoft.Hosting.Lifetime[0]'],
  ['structlog', '2026-01-02 03:04:05 [info     ] up'],
  ['structlog', '{"event": "up", "level": "info"}'],
  ['uv', 'Installed 27 packages in 41ms'],
  ['a shell profile', 'Now using node v22.1.0 (npm v10.7.0)'],
  [undefined, 'started'],
  [undefined, '> thinking'],
])('%s wrote %j', (name, text) => {
  expect(writerOf(text)?.name).toBe(name);
});
