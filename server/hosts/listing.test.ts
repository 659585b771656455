import { describe, expect, test } from 'vitest';
import { listConfigs } from './listing.ts';
import { CLAUDE_DESKTOP, temporaryMachine } from './testing/temporary-machine.ts';

const weather = { command: 'node', args: ['/srv/天気.js'] };
const usual = { mcpServers: { weather } };
const toml = '[mcp_servers.weather]\ncommand = "node"\nargs = ["/srv/天気.js"]\n';
const STORE_COPY = '~/AppData/Local/Packages/Claude_abc/LocalCache/Roaming/Claude/claude_desktop_config.json';

function listed(file: string, content: unknown) {
  const machine = temporaryMachine();
  machine.write(file, content);
  return listConfigs(machine)[0];
}

describe('finding servers', () => {
  test.each<[NodeJS.Platform, string, string, unknown]>([
    ['linux', 'claude-desktop', CLAUDE_DESKTOP, usual],
    ['darwin', 'claude-desktop', '~/Library/Application Support/Claude/claude_desktop_config.json', usual],
    ['win32', 'claude-desktop', '~/AppData/Roaming/Claude/claude_desktop_config.json', usual],
    ['win32', 'claude-desktop', STORE_COPY, usual],
    ['linux', 'claude-code', '~/.claude.json', usual],
    ['linux', 'claude-code', '.mcp.json', usual],
    ['linux', 'cursor', '~/.cursor/mcp.json', usual],
    ['linux', 'cursor', '.cursor/mcp.json', usual],
    ['linux', 'vscode', '.vscode/mcp.json', { servers: { weather } }],
    ['linux', 'vscode', '~/.config/Code/User/profiles/-1a2b/mcp.json', { servers: { weather } }],
    ['darwin', 'vscode', '~/Library/Application Support/Code/User/mcp.json', { servers: { weather } }],
    ['linux', 'windsurf', '~/.codeium/windsurf/mcp_config.json', usual],
    ['darwin', 'zed', '~/.config/zed/settings.json', { context_servers: { weather } }],
    [
      'linux',
      'zed',
      '.zed/settings.json',
      { context_servers: { weather: { command: { path: 'node', args: weather.args } } } },
    ],
    ['linux', 'codex', '~/.codex/config.toml', toml],
    ['linux', 'codex', '.codex/config.toml', `\ufeff# 設定\r\n${toml.replaceAll('\n', '\r\n')}`],
    ['linux', 'gemini', '~/.gemini/settings.json', usual],
    ['linux', 'gemini', '.gemini/settings.json', usual],
  ])('%s: %s in %s', (platform, id, name, content) => {
    const machine = temporaryMachine({}, platform);
    const file = machine.write(name, content);
    const servers = [{ name: 'weather', commandLine: ['node', '/srv/天気.js'], warnings: [] }];
    expect(listConfigs(machine)).toMatchObject([{ host: { id }, file, warnings: [], servers }]);
  });

  test("takes Claude Code's local servers for this project only", () => {
    const machine = temporaryMachine();
    machine.write('~/.claude.json', {
      projects: { [machine.cwd]: usual, '/other': { mcpServers: { other: weather } } },
    });
    expect(listConfigs(machine)[0]?.servers).toMatchObject([{ name: 'weather', scope: 'local' }]);
  });

  test('leaves out servers at a URL, and empty files', () => {
    expect(
      listed('.mcp.json', { mcpServers: { remote: { type: 'http', url: 'https://example.com' } } }),
    ).toBeUndefined();
    expect(listed('.mcp.json', '\n')).toBeUndefined();
  });

  test('names a variable but never its value', () => {
    const machine = temporaryMachine({ TOKEN: 'from-the-shell' });
    machine.write('.mcp.json', {
      mcpServers: { a: { command: 'x', args: ['${TOKEN}'], env: { KEY: 'from-the-file' } } },
    });
    const listing = JSON.stringify(listConfigs(machine));
    expect(listing).toContain('"envNames":["KEY"]');
    expect(listing).not.toContain('from-the');
  });
});

describe('files as people save them', () => {
  const loose = '\ufeff{\r\n  // 天気\r\n  "KEY": { "weather": { "command": "node", }\r\n  }\r\n}\r\n';

  test.each([
    [
      CLAUDE_DESKTOP,
      'mcpServers',
      ['(BOM) at line 1, column 1', 'comment at line 2, column 3', 'comma at line 3, column 49'],
    ],
    ['~/.gemini/settings.json', 'mcpServers', ['(BOM)', 'trailing comma']],
    ['.vscode/mcp.json', 'servers', []],
  ])('%s is read, with a warning for what its host refuses', (file, key, warnings) => {
    expect(listed(file, loose.replace('KEY', key))).toMatchObject({
      servers: [{ name: 'weather' }],
      warnings: warnings.map((text) => expect.stringContaining(text)),
    });
  });

  test.each([
    ['.mcp.json', '{\n  "a": 1\n  "b": 2\n}', 'line 3, column 3: a comma is missing'],
    ['.mcp.json', '\ufeff{"a": "C:\\Projects"}', 'line 1, column 7: this text has a lone backslash'],
    ['.mcp.json', '{ “a”: 1 }', 'line 1, column 3: this is not JSON'],
    ['.mcp.json', Buffer.from('\ufeff{}', 'utf16le'), 'not UTF-8'],
    ['.codex/config.toml', '[mcp_servers.a]\ncommand = node\n', 'line 2, column'],
  ])('a mistake in %s is placed: %j', (file, text, problem) => {
    expect(listed(file, text)?.problem).toContain(problem);
  });

  test('one bad entry does not hide the others', () => {
    const servers = listed('.mcp.json', { mcpServers: { bad: { command: 'x', args: 'y' }, weather } })?.servers;
    expect(servers).toMatchObject([{ problem: expect.stringContaining('`args` must be a list') }, { name: 'weather' }]);
  });

  test("points out another host's key", () => {
    expect(listed('.vscode/mcp.json', usual)?.warnings).toEqual([
      'Its servers are under `mcpServers`, but VS Code reads `servers`.',
    ]);
  });

  test('points out the copy that a Microsoft Store install does not read', () => {
    const machine = temporaryMachine({}, 'win32');
    machine.write(STORE_COPY, {});
    machine.write('~/AppData/Roaming/Claude/claude_desktop_config.json', usual);
    expect(listConfigs(machine)).toMatchObject([{ warnings: [expect.stringContaining('Microsoft Store')] }]);
  });
});

describe('warnings about an entry', () => {
  const warningsOf = (entry: object, file = CLAUDE_DESKTOP) =>
    listed(file, { mcpServers: { entry } })?.servers[0]?.warnings;

  test.each([
    [{ command: 'npx -y weather', args: ['東京'] }, '"command": "npx", "args": ["-y","weather","東京"]'],
    [{ command: 'node', args: ['build/index.js'] }, '`build/index.js` is a relative path'],
    [{ command: 'ｎｏｄｅ ' }, 'Write `"command": "node"`'],
    [{ command: './server' }, '`./server` is a relative path'],
    [{ command: 'node', args: ['~/server.js'] }, 'does not expand `~`'],
    [{ command: 'x', env: { KEY: '${KEY}' } }, 'does not expand `${KEY}`'],
    [{ command: 'x', cwd: '/srv' }, 'not known to read `cwd`'],
    [{ command: '/gone/node', args: ['/gone/stdioscope.js', 'tap', '--', 'x'] }, '`/gone/node`, which is gone'],
  ])('%j', (entry, warning) => {
    expect(warningsOf(entry)).toEqual([expect.stringContaining(warning)]);
  });

  test('a variable that is not set', () => {
    expect(warningsOf({ command: 'x', args: ['${A}', '${B:-b}'] }, '.mcp.json')).toEqual([
      expect.stringContaining('`A`'),
    ]);
  });

  test.each([
    { command: 'npx', args: ['-y', '@scope/server.js', 'https://example.com/a.js'] },
    { command: 'npx', args: ['-y', 'chart.js'] },
    { command: 'C:\\Program Files\\nodejs\\node.exe', args: ['C:\\srv\\index.js'] },
    { command: 'uv', args: ['--directory', '/srv/weather', 'run', 'weather.py'] },
    { command: '/usr/bin/docker', args: ['run', '-i', 'image', 'python', 'server.py'] },
    { command: 'bash', args: ['-c', 'exec ${HOME}/server'] },
  ])('stays quiet on %j', (entry) => {
    expect(warningsOf(entry)).toEqual([]);
  });

  test("a project's config may name the project's files", () => {
    const machine = temporaryMachine();
    machine.write('server.js', '');
    machine.write('.mcp.json', { mcpServers: { a: { command: 'node', args: ['server.js'] } } });
    expect(listConfigs(machine)[0]?.servers[0]?.warnings).toEqual([]);
  });
});
