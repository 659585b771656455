import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { REPOSITORY } from '../support/paths.ts';
import type { Sandbox } from '../support/sandbox.ts';
import { expect } from '../support/test.ts';

export const NODE = process.execPath;
export const PYTHON = process.platform === 'win32' ? 'python' : 'python3';

/** Notes each start in `starts.txt` and each call in `calls.txt`. Its tool prints, on line 9. */
const SERVE_JS = `import { appendFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
appendFileSync('starts.txt', 'start\\n');
const results = {
  initialize: ({ protocolVersion }) => ({ protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'test', version: '1' } }),
  'tools/list': () => ({ tools: [{ name: 'search', inputSchema: { type: 'object' } }] }),
  'tools/call': () => {
    appendFileSync('calls.txt', 'call\\n');
    console.log('searching, at', Date.now());
    return { content: [] };
  },
};
createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  if (id !== undefined) process.stdout.write(JSON.stringify({ jsonrpc: '2.0', id, result: results[method](params) }) + '\\n');
});
`;

/** Writes its replies below the buffer of `print`, as the makers' Python SDK does. */
const SERVE_PY = `import json, os, sys
for line in sys.stdin:
    request = json.loads(line)
    if "id" in request:
        result = {"protocolVersion": request["params"]["protocolVersion"], "capabilities": {}, "serverInfo": {"name": "test", "version": "1"}}
        os.write(1, (json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": result}) + "\\n").encode())
`;

/** Writes source files into the sandbox, beside a small server to import and this repository's packages. */
export function writeProject(sandbox: Sandbox, files: Record<string, string[]>): void {
  symlinkSync(join(REPOSITORY, 'node_modules'), sandbox.path('node_modules'), 'junction');
  sandbox.write('serve.js', SERVE_JS);
  sandbox.write('serve.py', SERVE_PY);
  const scripts = { start: 'node main.js' };
  sandbox.write('package.json', JSON.stringify({ name: 'weather', version: '1.0.0', type: 'module', scripts }));
  for (const [name, lines] of Object.entries(files)) sandbox.write(name, `${lines.join('\n')}\n`);
}

export function linesIn(sandbox: Sandbox, name: string): number {
  return sandbox.read(name).split('\n').length - 1;
}

/** A server on the real SDK, whose line 8 is `statement`. */
export function typeScriptServer(statement: string): string[] {
  return [
    `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';`,
    `import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';`,
    'interface Info {',
    '  name: string;',
    '  version: string;',
    '}',
    `const info: Info = { name: '天気', version: '1.0.0' };`,
    statement,
    'await new McpServer(info).connect(new StdioServerTransport());',
  ];
}

export async function compile(sandbox: Sandbox): Promise<void> {
  const compilerOptions = { rootDir: 'src', outDir: 'build', module: 'nodenext', sourceMap: true, noCheck: true };
  sandbox.write('tsconfig.json', JSON.stringify({ compilerOptions, include: ['src'] }));
  const compiled = await sandbox.spawn([NODE, sandbox.path('node_modules/typescript/bin/tsc')]).finished;
  expect(compiled).toMatchObject({ status: 0 });
}
