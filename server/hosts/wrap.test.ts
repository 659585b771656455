import { chmodSync, lstatSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { beforeEach, expect, test, vi } from 'vitest';
import { installedFile } from '../process/installed-file.ts';
import { selectServer } from './discover.ts';
import { temporaryMachine } from './testing/temporary-machine.ts';
import { unwrapServer, wrapServer } from './wrap.ts';

const read = (file: string) => readFileSync(file, 'utf8');
const a = { server: 'a' };

vi.mock('../process/installed-file.ts');
beforeEach(() => {
  vi.mocked(installedFile).mockReturnValue(temporaryMachine().write('stdioscope.js', ''));
});

test.each([
  ['.mcp.json', '{"mcpServers":{"a":{"command":"x"}}}'],
  ['.mcp.json', '{"mcpServers":{"a":{"command":"x","args":[]}}}'],
  ['.mcp.json', '{"mcpServers":{"a":{"args":[ /* none */ ],"command":"\\u0078"}}}'],
  ['.mcp.json', '{"mcpServers":{"a":{"command":"old"},"a":{"command":"x","args":["--","tap"]}}}'],
  ['.mcp.json', '\ufeff{\r\n\t"mcpServers": {\r\n\t\t"a": {\r\n\t\t\t"command": "x", // 天気\r\n\t\t},\r\n\t}\r\n}'],
  ['.mcp.json', '{"mcpServers":{"a":{"command":"x","args":[\n  // first\n  "y", // why\n  "🌤",\n]}}}\n'],
  ['.zed/settings.json', '{"context_servers":{"a":{"command":{"path":"x","env":{"K":"v"}}}}}'],
  ['.codex/config.toml', "# 設定 🌤\r\n[mcp_servers.a]\r\ncommand = 'C:\\x' # why\r\n[mcp_servers.a.env]\r\nK = 'v'"],
  ['.codex/config.toml', '\ufeff[mcp_servers."a"]\nargs = [\n  "y", # why\n]\ncommand = "x"\n'],
  ['.codex/config.toml', '[mcp_servers]\na = { command = "x" }\n'],
  ['.codex/config.toml', 'mcp_servers.a."command"="x"'],
])('wraps %s once and restores its bytes: %j', (name, text) => {
  const machine = temporaryMachine();
  const file = machine.write(name, text);
  const { entry } = selectServer(a, machine);

  const { backup = '', message } = wrapServer(a, {}, machine);
  expect(message).toMatch(/Quit .* fully and restart it/);
  expect(read(backup)).toBe(text);
  expect(selectServer(a, machine)).toMatchObject({ entry, tap: { launcher: [process.execPath, expect.any(String)] } });

  const wrapped = read(file);
  expect(wrapServer(a, {}, machine).backup).toBeUndefined();
  expect(read(file)).toBe(wrapped);

  unwrapServer(a, machine);
  expect(unwrapServer(a, machine).backup).toBeUndefined();
  expect(read(file)).toBe(text);
});

test('any entries, wrapped and unwrapped in either order, leave the same bytes', () => {
  const machine = temporaryMachine();
  const word = fc.string({ unit: 'grapheme', minLength: 1 });
  const entry = fc.record({ command: word, args: fc.array(word, { maxLength: 3 }) }, { requiredKeys: ['command'] });
  fc.assert(
    fc.property(entry, entry, fc.constantFrom(0, 2, '\t'), (first, second, indent) => {
      const text = JSON.stringify({ mcpServers: { a: first, b: second } }, null, indent);
      const file = machine.write('.mcp.json', text);
      for (const server of ['a', 'b']) wrapServer({ server }, {}, machine);
      expect(JSON.parse(read(file)).mcpServers.b.command).toBe(process.execPath);
      for (const server of ['a', 'b']) unwrapServer({ server }, machine);
      expect(read(file)).toBe(text);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test('edits made while it is wrapped survive, and so does being reformatted by the host', () => {
  const machine = temporaryMachine();
  const file = machine.write('.mcp.json', '{"mcpServers":{"a":{"command":"x"}}}');
  wrapServer(a, {}, machine);
  const config = JSON.parse(read(file));
  config.mcpServers.a.args.push('--verbose');
  machine.write('.mcp.json', { ...config, theme: 'dark' });
  unwrapServer(a, machine);
  expect(read(file)).toBe(
    JSON.stringify({ mcpServers: { a: { command: 'x', args: ['--verbose'] } }, theme: 'dark' }, null, 2),
  );
});

test('adds the shield to a tap that has none, and tells the tap the names of its variables', () => {
  const machine = temporaryMachine();
  machine.write('.mcp.json', { mcpServers: { a: { command: 'x', args: ['${TOKEN}'], env: { KEY: 'v' } } } });
  wrapServer(a, {}, machine);
  wrapServer(a, { shield: true }, machine);
  const tap = { options: { shield: true, host: 'claude-code', server: 'a', env: ['KEY', 'TOKEN'] } };
  expect(selectServer(a, machine)).toMatchObject({ entry: { command: 'x' }, tap });
});

test('takes out a tap that was typed by hand', () => {
  const machine = temporaryMachine();
  const file = machine.write(
    '.mcp.json',
    '{"mcpServers":{"a":{"command":"npx","args":["-y","stdioscope@1","tap","x",]}}}',
  );
  unwrapServer(a, machine);
  expect(read(file)).toBe('{"mcpServers":{"a":{"command":"x","args":[]}}}');
});

test.skipIf(process.platform === 'win32')('keeps the mode of the file, and a link to it', () => {
  const machine = temporaryMachine();
  const target = machine.write('~/dotfiles/mcp.json', { mcpServers: { a: { command: 'x' } } });
  const link = join(machine.cwd, '.mcp.json');
  chmodSync(target, 0o640);
  symlinkSync(target, link);
  const { backup = '' } = wrapServer(a, {}, machine);
  expect(read(target)).toContain('"tap"');
  expect(lstatSync(link).isSymbolicLink()).toBe(true);
  expect([target, backup].map((file) => statSync(file).mode & 0o777)).toEqual([0o640, 0o600]);
});
