import { expect, test } from 'vitest';
import { Analysis } from '../analysis.ts';
import { headerSchema } from '../capture/header.ts';

function reportFor(id, needs, header = {}) {
  const launch = { cwd: '/', path: '/usr/bin', envNames: ['LANG'], host: { id, name: id }, ...header };
  const analysis = new Analysis(headerSchema.parse({ format: 'stdioscope', version: 1, ...launch }));
  analysis.push({ t: 9, event: 'exit', code: 1, signal: null });
  if (needs) analysis.push({ t: 10, event: 'host-environment', variables: [], pathEntries: [], ...needs });
  return analysis.report();
}

test.each([
  [
    'claude-desktop',
    { variables: ['KEY'] },
    'Claude Desktop does not pass it the variable `KEY`',
    '`"env": { "KEY": "…" }`',
  ],
  ['codex', { variables: ['A', 'B'] }, 'the variables `A` and `B`', '`env = { A = "…", B = "…" }`'],
  ['cursor', { variables: ['LANG'] }, 'another value for the variable `LANG`', '"LANG"'],
  ['zed', { pathEntries: ['/nvm/bin'] }, 'the folder `/nvm/bin`', '`"env": { "PATH": "/nvm/bin:/usr/bin" }`'],
  ['vscode', { pathEntries: ['/nvm/bin'] }, 'VS Code', '`"env": { "PATH": "/nvm/bin" }`'],
  ['codex', { pathEntries: ['/venv'], command: '/venv/python' }, '`/venv`', '`command = "/venv/python"`'],
  ['gemini', { cwd: '/天気' }, 'starts it in `/`, not in `/天気`', '`"cwd": "/天気"`'],
  ['claude-desktop', { cwd: '/app' }, '`/app`', 'tap --cwd "/app"'],
  ['newer-host', { cwd: '/app' }, 'because the host starts it', '`"cwd": "/app"`'],
  [
    'zed',
    { cwd: '/app', paths: [{ written: 'a.js', absolute: '/app/a.js' }] },
    '`/app`',
    '`"/app/a.js"` in place of `"a.js"`',
  ],
])('%s, needing %j', (host, needs, message, fix) => {
  expect(reportFor(host, needs).verdict).toMatchObject({
    id: 'host-environment',
    message: expect.stringContaining(message),
    fix: expect.stringContaining(fix),
  });
});

test('an entry that has an env is not given a second', () => {
  const { verdict } = reportFor('cursor', { variables: ['KEY'] }, { configuredEnvNames: ['PORT'] });
  expect(verdict?.fix).toContain('Add `"KEY": "…"` to the entry\'s `env`');
});

test('a Windows PATH is written as its config needs it', () => {
  const { verdict } = reportFor('cursor', { pathEntries: ['C:\\uv'] }, { platform: 'win32', path: 'C:\\Windows' });
  expect(verdict?.fix).toContain(String.raw`"PATH": "C:\\uv;C:\\Windows"`);
});

test('a failure under a host is not blamed on it without an experiment', () => {
  expect(reportFor('claude-desktop', undefined).findings.map(({ rule }) => rule)).not.toContain('host-environment');
});
