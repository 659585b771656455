import { delimiter, join, parse } from 'node:path';
import { describe, expect, test } from 'vitest';
import { headerSchema } from '../core/capture/header.ts';
import { headerFor } from '../process/header.ts';
import { requireValid } from './config.ts';
import { asHost, launchFromConfig, launchFromHeader, launchOf } from './launch.ts';
import { readPasted } from './pasted.ts';
import { CLAUDE_DESKTOP, temporaryMachine } from './testing/temporary-machine.ts';

const SHELL = { CITY: '東京', MY_TOKEN: 'opensesame', LANG: 'ja_JP.UTF-8' };

function launched(file: string, entry: object, additions = {}) {
  const machine = temporaryMachine(SHELL);
  const key = file.includes('vscode') ? 'servers' : 'mcpServers';
  machine.write(file, { [key]: { weather: { command: 'node', ...entry } } });
  machine.write('.env', 'FROM_FILE=1\nCITY=大阪\n');
  machine.write('~/key.txt', 'from-a-file\n');
  return { machine, spec: launchFromConfig({ server: 'weather', ...additions }, machine) };
}

describe('placeholders', () => {
  const args = ['$CITY', '${CITY}', '${env:CITY}', '${NONE:-京都}', '${NONE}', '${env:NONE}'];

  test.each([
    [CLAUDE_DESKTOP, args],
    ['.mcp.json', ['$CITY', '東京', '${env:CITY}', '京都', '${NONE}', '${env:NONE}']],
    ['.cursor/mcp.json', ['$CITY', '${CITY}', '東京', '${NONE:-京都}', '${NONE}', '']],
    ['.gemini/settings.json', ['東京', '東京', '${env:CITY}', '京都', '${NONE}', '${env:NONE}']],
  ])('in %s', (file, expected) => {
    expect(launched(file, { args }).spec.args).toEqual(expected);
  });

  test('Gemini CLI empties an unset variable in env', () => {
    expect(launched('.gemini/settings.json', { env: { A: '$NONE' } }).spec.env['A']).toBe('');
  });

  test('Windsurf reads a file', () => {
    const { spec } = launched('~/.codeium/windsurf/mcp_config.json', { env: { KEY: '${file:~/key.txt}' } });
    expect(spec.env['KEY']).toBe('from-a-file');
  });

  test("VS Code's inputs have to be given", () => {
    const entry = { env: { KEY: '${input:key}' } };
    expect(() => launched('.vscode/mcp.json', entry)).toThrow('--input key=VALUE');
    expect(launched('.vscode/mcp.json', entry, { inputs: { key: 'a' } }).spec.env['KEY']).toBe('a');
    expect(launched('.vscode/mcp.json', entry, { env: { KEY: 'b' } }).spec.env['KEY']).toBe('b');
  });

  test("a capture records a variable's name where its value went", () => {
    const { machine, spec } = launched('.vscode/mcp.json', {
      args: ['${workspaceFolder}/a.js', '~/b', '--key=${env:MY_TOKEN}'],
    });
    const header = headerFor(spec, { origin: 'launch', timeoutMs: 1 });
    expect(header.args).toEqual([`${machine.cwd}/a.js`, `${machine.home}/b`, '--key=${env:MY_TOKEN}']);
    expect(JSON.stringify(header)).not.toContain(SHELL.MY_TOKEN);
    expect(launchFromHeader(header, {}, machine)).toEqual(spec);
  });
});

describe('environment and folder', () => {
  test('Claude Desktop passes a short list and starts at the root', () => {
    const { machine, spec } = launched(CLAUDE_DESKTOP, { env: { PORT: 80 } });
    expect(spec.env).toEqual({ HOME: machine.home, PATH: expect.not.stringContaining('/shell/bin'), PORT: '80' });
    expect(spec).toMatchObject({ cwd: parse(machine.home).root, configuredEnvNames: ['PORT'] });
  });

  test('VS Code lays envFile and env over everything, and appends PATH', () => {
    const entry = { envFile: '.env', cwd: 'sub', env: { FROM_FILE: '2', LANG: null, PATH: '/extra' } };
    const { machine, spec } = launched('.vscode/mcp.json', entry);
    expect(spec.env).toMatchObject({ CITY: '大阪', FROM_FILE: '2', PATH: `/shell/bin${delimiter}/extra` });
    expect(spec.env).not.toHaveProperty('LANG');
    expect(spec.cwd).toBe(join(machine.cwd, 'sub'));
  });

  test('Gemini CLI withholds what sounds secret, unless it is named', () => {
    expect(launched('.gemini/settings.json', {}).spec.env).not.toHaveProperty('MY_TOKEN');
    expect(launched('.gemini/settings.json', { env: { MY_TOKEN: '$MY_TOKEN' } }).spec.env).toMatchObject(SHELL);
  });

  test('Codex passes its list and env_vars', () => {
    const machine = temporaryMachine(SHELL);
    machine.write(
      '~/.codex/config.toml',
      '[mcp_servers.a]\ncommand = "x"\nenv_vars = ["CITY"]\n[mcp_servers.a.env]\nB = "$CITY"',
    );
    const { env } = launchFromConfig({ server: 'a' }, machine);
    expect(env).toEqual({ HOME: machine.home, PATH: '/shell/bin', LANG: SHELL.LANG, CITY: '東京', B: '$CITY' });
  });

  test('with no host named, only what the user set survives', () => {
    const machine = temporaryMachine({ Path: 'C:\\bin', SystemRoot: 'C:\\Windows', CITY: 'x' }, 'win32');
    delete machine.env['PATH'];
    const spec = {
      command: 'x',
      args: [],
      cwd: machine.cwd,
      env: { ...machine.env, A: '1' },
      configuredEnvNames: ['A'],
    };
    expect(asHost(spec, machine).env).toEqual({ PATH: 'C:\\bin', SYSTEMROOT: 'C:\\Windows', A: '1' });
  });
});

describe('choosing a server', () => {
  const named = (command: string) => ({ mcpServers: { weather: { command } } });

  test("a project's entry beats the user's, and two hosts need a choice", () => {
    const machine = temporaryMachine();
    machine.write('~/.claude.json', named('user'));
    machine.write('.mcp.json', named('project'));
    expect(launchFromConfig({ server: 'weather' }, machine).command).toBe('project');
    machine.write('~/.cursor/mcp.json', named('cursor'));
    expect(() => launchFromConfig({ server: 'weather' }, machine)).toThrow('cursor:weather');
    expect(launchFromConfig({ server: 'claude-code:user:weather' }, machine).command).toBe('user');
  });

  test('a wrong name lists the right ones, and the files that could not be read', () => {
    const machine = temporaryMachine();
    machine.write('.mcp.json', named('x'));
    machine.write(CLAUDE_DESKTOP, '{');
    expect(() => launchFromConfig({ server: 'wether' }, machine)).toThrow(/there: weather\n.*line 1, column 2/);
  });

  test('a file anywhere is known by its keys, and a single server needs no name', () => {
    const machine = temporaryMachine();
    machine.write('copy.json', {
      servers: { a: { command: 'stdioscope', args: ['tap', '--shield', '--', 'x', 'y'] } },
    });
    expect(launchFromConfig({ config: 'copy.json' }, machine)).toMatchObject({
      host: { id: 'vscode' },
      command: 'x',
      args: ['y'],
    });
  });

  test("a tap's argument gets its variable's value back, and is recorded without it again", () => {
    const recorded = { origin: 'tap', command: 'x', args: ['--key=${KEY}', '${OTHER}'], configuredEnvNames: ['KEY'] };
    const header = headerSchema.parse({ format: 'stdioscope', version: 1, ...recorded });
    expect(launchFromHeader(header, { env: { KEY: '$&1', OTHER: '2' } }, temporaryMachine())).toMatchObject({
      args: ['--key=$&1', '${OTHER}'],
      asWritten: { args: recorded.args },
    });
  });

  test.each([
    '{ "mcpServers": { "a": { "command": "x", "args": ["y"] } } }',
    '"mcpServers": { "a": { "command": "x", "args": ["y"] } }',
    '"a": { "command": "x", "args": ["y"] },',
    '{ "command": "x", "args": ["y"] }',
    '```json\r\n"a": { "command": "x", "args": ["y"] }\r\n```\r\n',
    '"command": "x",\n"args": ["y"] // last',
    '[mcp_servers.a]\ncommand = "x"\nargs = ["y"]',
  ])('pasted: %s', (text) => {
    const machine = temporaryMachine();
    const specs = readPasted(text, machine).map((server) => launchOf(requireValid(server), {}, machine));
    expect(specs).toMatchObject([{ command: 'x', args: ['y'] }]);
  });
});
