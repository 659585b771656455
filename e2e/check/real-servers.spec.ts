import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { nodeServer, REPOSITORY } from '../support/paths.ts';
import { expect, test } from '../support/test.ts';

const installed = (...path: string[]) => [process.execPath, join(REPOSITORY, 'node_modules', ...path)];
const reference = (name: string) => installed('@modelcontextprotocol', name, 'dist', 'index.js');

const HEALTHY: [name: string, flags: string[], command: string[], revision: string][] = [
  [
    'server-everything',
    ['--log-level', 'debug', '--call', 'echo={"message":"晴れ"}'],
    reference('server-everything'),
    '2025-11-25',
  ],
  ['server-everything, probed', ['--handshake', 'probe'], reference('server-everything'), '2025-11-25'],
  ['server-filesystem', ['--call', 'list_allowed_directories'], [...reference('server-filesystem'), '.'], '2025-11-25'],
  ['SDK 2, in the legacy era', ['--call', 'where'], nodeServer('both-eras.mjs'), '2025-11-25'],
  [
    'SDK 2, in the modern era',
    ['--handshake', 'modern', '--log-level', 'info', '--call', 'where'],
    nodeServer('both-eras.mjs'),
    '2026-07-28',
  ],
  ['SDK 2, refusing initialize', ['--call', 'where'], nodeServer('both-eras.mjs', 'reject'), '2026-07-28'],
];

for (const [name, flags, command, revision] of HEALTHY) {
  test(`${name} has no error`, async ({ sandbox }) => {
    const { status, report } = await sandbox.check([...flags, '--', ...command]);
    expect(report.findings.filter(({ severity }: { severity: string }) => severity === 'error')).toEqual([]);
    expect(report.session.revision).toBe(revision);
    expect(report.session.tools).toBeGreaterThan(0);
    expect(status).toBe(0);
  });
}

test('a language server is driven from stdin, and its exchanges are paired', async ({ sandbox }) => {
  const textDocument = { uri: pathToFileURL(sandbox.write('a.ts', '')).href };
  const input = [
    { id: 1, method: 'initialize', params: { processId: null, rootUri: null, capabilities: {} } },
    { method: 'initialized', params: {} },
    {
      method: 'textDocument/didOpen',
      params: { textDocument: { ...textDocument, languageId: 'typescript', version: 1, text: 'const 天気 = "晴れ";' } },
    },
    { id: 2, method: 'textDocument/hover', params: { textDocument, position: { line: 0, character: 6 } } },
    { id: 3, method: 'shutdown' },
  ]
    .map((message) => JSON.stringify({ jsonrpc: '2.0', ...message }))
    .map((json) => `Content-Length: ${Buffer.byteLength(json)}\r\n\r\n${json}`)
    .join('');
  const server = [...installed('typescript', 'bin', 'tsc'), '--lsp', '--stdio'];
  const { stdout } = await sandbox.run(['check', '--json', '--handshake', 'none', '--', ...server], { input });
  const { findings, requests } = JSON.parse(stdout);
  expect(findings).toEqual([]);
  expect(requests).toContainEqual(expect.objectContaining({ method: 'textDocument/hover', replies: 1, errors: 0 }));
});
