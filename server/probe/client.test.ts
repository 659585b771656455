import { expect, test, vi } from 'vitest';
import { resultOf } from '../core/protocol/message.ts';
import { launchScripted } from './testing/scripted-server.ts';

async function connect(script, plan = {}) {
  const launched = launchScripted(script, plan);
  await launched.conversed;
  return launched;
}

const until = (condition) => vi.waitUntil(condition, { timeout: 20_000 });

test('a request that times out is cancelled, and is unanswered in the report', async () => {
  const { client, run, sent } = await connect(`on.slow = () => {}`);
  expect((await client.request('slow', {}, { timeoutMs: 50 })).kind).toBe('timed-out');
  expect(sent().at(-1)).toMatchObject({ method: 'notifications/cancelled', params: { requestId: 2 } });
  expect(run.analysis.report().verdict).toMatchObject({ rule: 'unanswered-request', method: 'slow' });
});

test('progress extends the wait', async () => {
  const { client } = await connect(`on.slow = ({ id }) => {
    let progress = 0;
    setInterval(() => send(++progress === 150 ? { id, result: {} }
      : { method: 'notifications/progress', params: { progressToken: 'p', progress } }), 20);
  }`);
  expect((await client.request('slow', { _meta: { progressToken: 'p' } }, { timeoutMs: 2000 })).kind).toBe('result');
});

test('cancelling ends the wait, and repeats the id as it was written', async () => {
  const { client, text } = await connect(`on.slow = () => {}`);
  const outcomes = client.send('{"jsonrpc":"2.0","id":"a\\"b","method":"slow"}\n');
  client.cancel('"a\\"b"');
  expect(await outcomes).toMatchObject([{ kind: 'cancelled' }]);
  expect(text('stdin')).toContain('"requestId":"a\\"b",');
});

test('raw bytes give one outcome for each request, and later ids avoid theirs', async () => {
  const { client } = await connect('');
  const bytes = 'junk\n{"jsonrpc":"2.0","id":2,"method":"tools/list"}\n{"jsonrpc":"2.0","id":3,"method":"nope"}\n';
  expect(await client.send(bytes)).toMatchObject([{ kind: 'result' }, { kind: 'error' }]);
  expect(client.compose('ping').id).toBe(4);
});

test('a wait ends when the server leaves, and nothing is sent after that', async () => {
  const { client, run } = await connect(`on.quit = () => process.exit(3)`);
  expect((await client.request('quit')).kind).toBe('ended');
  const size = run.analysis.sizeOf('stdin');
  expect(await client.request('ping')).toEqual({ kind: 'ended' });
  expect(run.analysis.sizeOf('stdin')).toBe(size);
});

test('a prompt for a person ends the wait', async () => {
  const { run, conversed } = launchScripted(`out('Ok to proceed? (y) '); on.initialize = () => {}`, {
    timeoutMs: 600_000,
  });
  await conversed;
  expect(run.analysis.report().verdict.rule).toBe('waiting-for-input');
});

const RELAYS_QUESTION = `on.ask = ({ id, params }) => {
  onAnswer = (answer) => send({ id, result: { answer } });
  send({ id: 'q"1', method: params.method });
}`;

test.each([
  ['ping', { result: {} }],
  ['roots/list', { result: { roots: [] } }],
  ['elicitation/create', { result: { action: 'decline' } }],
  ['sampling/createMessage', { error: { code: -32_601 } }],
])('the server’s %s is answered', async (method, expected) => {
  const { client } = await connect(RELAYS_QUESTION);
  const { reply } = await client.request('ask', { method });
  expect(resultOf(reply).answer).toMatchObject({ id: 'q"1', ...expected });
});

test('a request that the answerer leaves open can be answered by hand', async () => {
  const { client } = await connect(RELAYS_QUESTION, { answerer: () => undefined });
  const outcome = client.request('ask', { method: 'roots/list' });
  const { id } = await until(() => client.serverRequests[0]);
  client.answer(id, { result: { roots: [{ uri: 'file:///a' }] } });
  expect(resultOf((await outcome).reply).answer.result.roots).toHaveLength(1);
  expect(client.serverRequests).toEqual([]);
});

test('a server that takes id 0 for none fails here as it does under the TypeScript SDK', async () => {
  const { run, conversed } = launchScripted('reply = (message) => message.id && send(message)', { timeoutMs: 1000 });
  await conversed;
  expect(run.analysis.report().verdict).toMatchObject({ rule: 'unanswered-request', requestId: 0 });
});
