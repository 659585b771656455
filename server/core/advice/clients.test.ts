import { Client as Client2 } from '@modelcontextprotocol/client';
import { StdioClientTransport as Transport2 } from '@modelcontextprotocol/client/stdio';
import { Client as Client1 } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as Transport1 } from '@modelcontextprotocol/sdk/client/stdio.js';
import { describe, expect, test } from 'vitest';
import { clientReactions, type Situation } from './clients.ts';

/** For each situation, code that gives what the server writes in place of `reply`, whose line is `text`. */
const OUTPUTS: Record<Situation, string> = {
  'text-line': String.raw`'hello world\n' + text + '\n'`,
  'blank-line': String.raw`'\n' + text + '\n'`,
  'other-json': String.raw`'{"level":30}\n' + text + '\n'`,
  'text-before': String.raw`'started' + text + '\n'`,
  'text-after': String.raw`text + '{"jsonrpc":"2.0","method":"notifications/tools/list_changed"}\n'`,
  'not-json': String.raw`text.replace('[]', 'NaN') + '\n'`,
  'pretty-printed': String.raw`JSON.stringify(reply, null, 2) + '\n'`,
  bom: String.raw`'\ufeff' + text + '\n'`,
  'bad-bytes-in-string': String.raw`Buffer.from(text.replace('[]', '[],"note":"\xe9"') + '\n', 'latin1')`,
  'bad-bytes-in-text': String.raw`Buffer.from('\xe9\n' + text + '\n', 'latin1')`,
  'no-newline': 'text',
  'no-reply': `''`,
  closed: 'process.exit(1)',
  'id-as-string': 'line({ ...reply, id: String(reply.id) })',
  'null-id-result': 'line({ ...reply, id: null })',
  'null-id-error': `line({ jsonrpc: '2.0', id: null, error: { code: -32603, message: 'No' } })`,
  'unknown-id': 'line({ ...reply, id: 99 }) + line(reply)',
  'extra-key': 'line({ ...reply, extra: 1 })',
  'null-error': 'line({ ...reply, error: null })',
  'no-version': 'line({ ...reply, jsonrpc: undefined })',
  batch: 'line([reply])',
  'over-10-mib': `line({ ...reply, result: { tools: [], note: 'x'.repeat(11 << 20) } })`,
  'over-16-mib': `line({ ...reply, result: { tools: [], note: 'x'.repeat(17 << 20) } })`,
};

/** It answers `ping` well, but only after it has written that output for `tools/list`. */
const serverWriting = (output: string) => String.raw`
  const line = (message) => JSON.stringify(message) + '\n';
  const welcome = { protocolVersion: '2025-06-18', capabilities: { tools: {} }, serverInfo: { name: 'a', version: '1' } };
  let held = [];
  require('readline').createInterface({ input: process.stdin }).on('line', (input) => {
    const { id, method } = JSON.parse(input);
    if (id === undefined) return;
    const reply = { jsonrpc: '2.0', id, result: { initialize: welcome, ping: {} }[method] ?? { tools: [] } };
    const text = JSON.stringify(reply);
    if (method === 'ping' && held) return held.push(line(reply));
    process.stdout.write(method === 'tools/list' ? ${output} : line(reply));
    if (method !== 'tools/list') return;
    process.stdout.write(held.join(''));
    held = undefined;
  });`;

async function observe(Client, Transport, situation: Situation) {
  const client = new Client({ name: 'test', version: '1' });
  const errors: string[] = [];
  let isClosed = false;
  Object.assign(client, { onerror: (error) => errors.push(String(error)), onclose: () => (isClosed = true) });
  await client.connect(
    new Transport({ command: process.execPath, args: ['-e', serverWriting(OUTPUTS[situation])], stderr: 'ignore' }),
  );

  // The ping's reply follows the list's output, so by then the client has done all that it will with it.
  const timeout = { 'no-newline': 2000, 'no-reply': 2000 }[situation];
  let outcome;
  const listed = client.listTools(undefined, { timeout }).then(
    () => (outcome = 'answered'),
    (error) => (outcome = String(error)),
  );
  await (timeout
    ? listed
    : client
        .ping()
        .then(() => client.ping())
        .catch(() => listed));
  const isAnswered = outcome === 'answered';
  const reaction = isClosed
    ? 'disconnects'
    : errors.length > 0
      ? isAnswered
        ? 'logs'
        : 'logs-and-hangs'
      : isAnswered
        ? 'quiet'
        : 'hangs';
  const said = [...errors, outcome].join('\n');
  await client.close();
  return { reaction, said, hasTimedOut: timeout !== undefined };
}

describe.each([
  ['TypeScript SDK 1', Client1, Transport1],
  ['TypeScript SDK 2', Client2, Transport2],
])('%s', (name, Client, Transport) => {
  test.concurrent.each(Object.keys(OUTPUTS))('does as its row says: %s', async (situation: Situation) => {
    const row = clientReactions(situation).find(({ client }) => client === name);
    const { reaction, said, hasTimedOut } = await observe(Client, Transport, situation);
    expect(reaction).toBe(row.reaction.replace(/accepts|ignores/, 'quiet'));
    const pieces = reaction === 'hangs' && !hasTimedOut ? [] : (row.says?.split('…') ?? []);
    for (const piece of pieces) expect(said).toContain(piece.trim());
  });
});
