import { once } from 'node:events';
import { PassThrough } from 'node:stream';
import { text } from 'node:stream/consumers';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Shield } from './shield.ts';

const REQUEST = '{"jsonrpc":"2.0","id":1,"method":"tools/list"}';
const REPLY = '{"jsonrpc":"2.0","id":1,"result":{"text":"晴れ","big":12345678901234567890}}';
const NOTICE = '{"jsonrpc":"2.0","method":"notifications/message"}';
const PING = '{"jsonrpc":"2.0","id":2,"method":"ping"}';

function start() {
  const rest = new PassThrough();
  const shield = new Shield(rest);
  shield.overhear(Buffer.from(`${REQUEST}\n${PING}\n`));
  return { shield, rest };
}

async function shielded(...chunks: (string | Buffer)[]) {
  const { shield, rest } = start();
  const others = text(rest);
  for (const chunk of chunks) shield.write(chunk);
  const messages = await text(shield.end());
  rest.end();
  return { messages, others: await others };
}

test.each([
  ['a clean stream', `${NOTICE}\n${REPLY}\n`, [NOTICE, REPLY], ''],
  ['log lines', `started\n\n{"level":30}\n${REPLY}\r\n`, [REPLY], 'started\n{"level":30}\n'],
  ['glue', `started${REPLY}done\n`, [REPLY], 'started\ndone\n'],
  ['a byte-order mark', `\ufeff${REPLY}\n`, [REPLY], ''],
  ['two on a line', `${NOTICE}${REPLY}\n`, [NOTICE, REPLY], ''],
  ['pretty-printing', `${REPLY.replaceAll(',', ',\r\n')}\n`, [REPLY], ''],
  ['a header', `Content-Length: ${Buffer.byteLength(REPLY)}\r\n\r\n${REPLY}`, [REPLY], ''],
  ['a logged request', `got ${REQUEST}\n${REQUEST}\n${REPLY}\n`, [REPLY], `got ${REQUEST}\n${REQUEST}\n`],
  ["the server's own ping", `${PING}\n`, [PING], ''],
  [
    'a message that is not JSON',
    '{"jsonrpc":"2.0","id":1,"result":NaN}\n',
    [],
    '{"jsonrpc":"2.0","id":1,"result":NaN}\n',
  ],
  ['a message cut short', '{"jsonrpc":"2.0","id":1', [], '{"jsonrpc":"2.0","id":1\n'],
  ['last words', 'bye', [], 'bye\n'],
])('%s', async (_, output, messages, others) => {
  expect(await shielded(output)).toEqual({ messages: messages.map((message) => `${message}\n`).join(''), others });
});

test('a reply that is logged and then sent arrives once', async () => {
  expect((await shielded(`sending ${REPLY}\n${REPLY}\n`)).messages).toBe(`${REPLY}\n`);
});

test('bytes that are not UTF-8 do not reach the host', async () => {
  const { shield } = start();
  const [chunk] = await once(shield.end(Buffer.from('{"jsonrpc":"2.0","id":1,"result":"\xe9"}\n', 'latin1')), 'data');
  expect(chunk).toEqual(Buffer.from('{"jsonrpc":"2.0","id":1,"result":"\ufffd"}\n'));
});

test('messages with no newline arrive while the server runs', async () => {
  const { shield } = start();
  for (const message of [NOTICE, REPLY, NOTICE]) {
    shield.write(message);
    expect(String(await once(shield, 'data'))).toBe(`${message}\n`);
  }
});

test.each([
  ['a prompt', 'Proceed? (y) ', 'Proceed? (y) \n'],
  ['a broken reply', '{"jsonrpc":"2.0","id":1,"result":NaN}\n', '{"jsonrpc":"2.0","id":1,"result":NaN}\n'],
])('%s reaches stderr while the server waits, and only once', async (_, output, shown) => {
  const { shield, rest } = start();
  shield.write(output);
  expect(String(await once(rest, 'data'))).toBe(shown);
  rest.pause();
  expect(await text(shield.end(`${NOTICE}\n`))).toBe(`${NOTICE}\n`);
  expect(await text(rest.end())).toBe('');
});

test('a host that never reads stderr still gets its messages', async () => {
  const { shield } = start();
  for (let count = 0; count < 10; count++) shield.write(`${'log '.repeat(20_000)}\n`);
  expect(await text(shield.end(`${REPLY}\n`))).toBe(`${REPLY}\n`);
});

test('how the output is cut into chunks changes no message', async () => {
  const output = Buffer.from(`\ufeff起動${NOTICE}${NOTICE}\nlog\n${REPLY.replaceAll(',', ',\n')}\n`);
  await fc.assert(
    fc.asyncProperty(fc.array(fc.nat(output.length)), async (places) => {
      const cuts = [0, ...places.toSorted((a, b) => a - b)];
      const { messages } = await shielded(...cuts.map((cut, index) => output.subarray(cut, cuts[index + 1])));
      expect(messages).toBe(`${NOTICE}\n${NOTICE}\n${REPLY}\n`);
    }),
    { seed: 1 },
  );
});
