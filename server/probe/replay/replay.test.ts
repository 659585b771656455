import { describe, expect, onTestFinished, test } from 'vitest';
import { scripted, temporaryCapture } from '../testing/scripted-server.ts';
import { Blanks } from './blanks.ts';
import { playScript, startReplay } from './play.ts';
import { callsOf, readScript, type Script } from './script.ts';
import { HOST_HANDSHAKE, INITIALIZE, INITIALIZED, line, recording } from '../../core/testing/recording.ts';

async function replay(script: Script, server = '', timeoutMs = 20_000) {
  const client = startReplay(scripted(server), script, { file: temporaryCapture(), timeoutMs });
  const { run } = client;
  onTestFinished(async () => {
    await run.kill();
    run.followed.close();
  });
  await playScript(client, script);
  const stdin = run.followed.capture.readText('stdin', 0, run.analysis.sizeOf('stdin'));
  const sent = stdin.match(/^\{.*/gm)?.map((json) => JSON.parse(json)) ?? [];
  return { client, stdin, sent, methods: sent.map(({ method }) => method) };
}

const call = (id, args = {}, more = {}) =>
  line({ id, method: 'tools/call', params: { name: 'pay', arguments: args, ...more } });
const result = (id, value = {}) => line({ id, result: value });
const LIST = line({ id: 1, method: 'tools/list' });
const LISTED = [
  ['stdin', LIST],
  ['stdout', result(1, { tools: [] })],
] as const;
const ECHO = `on['tools/call'] = ({ params }) => ({ result: { content: [], seen: params } });`;

describe('what is sent', () => {
  const session = recording([
    ...HOST_HANDSHAKE,
    ...LISTED,
    ['stdin', call(2)],
    ['stdout', result(2)],
    ['stdin', line({ id: 3, method: 'tools/list' })],
    ['stdout', result(3, { tools: [] })],
  ]);

  test("the handshake and each list once, in the client's own bytes", async () => {
    const script = readScript(session, false);
    expect((await replay(script)).stdin).toBe(INITIALIZE + INITIALIZED + LIST);
    expect(script.omitted).toBe(2);
    expect(callsOf(script)).toEqual([]);
  });

  test('all of stdin, when asked', async () => {
    const script = readScript(session, true);
    expect((await replay(script, ECHO)).stdin).toBe(session.capture.readText('stdin', 0, 1e6));
    expect(callsOf(script)).toEqual([{ name: 'tools/call pay', count: 1 }]);
  });

  test.each([
    ['on the line of a notification', INITIALIZED.trim() + call(2)],
    ['in a batch', `[${LIST.trim()},${call(2).trim()}]\n`],
    ['that is not valid JSON', `${INITIALIZED}{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"n":NaN}}\n`],
    ['that is cut short', `${INITIALIZED}{"method":"tools/call","params":{"name":"pay"\n`],
  ])('no tool call %s', (_, text) => {
    const { steps } = readScript(recording([...HOST_HANDSHAKE.slice(0, 2), ['stdin', text]]), false);
    expect(steps.map((step) => step.text).join('')).not.toContain('tools/call');
  });

  test('a message with headers or over several lines is one step', () => {
    const body = '{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"root":"東京"}}';
    const framed = `Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`;
    const pretty = `${JSON.stringify(JSON.parse(INITIALIZE), undefined, 2)}\n`;
    for (const texts of [
      [framed, framed],
      [pretty, INITIALIZED],
    ]) {
      const { steps } = readScript(recording(texts.map((text) => ['stdin', text])), true);
      expect(steps.map(({ text }) => text)).toEqual(texts);
    }
  });

  test('plain JSON-RPC has no handshake to pick', () => {
    const plain = recording([['stdin', line({ id: 1, method: 'sum' })]]);
    expect(() => readScript(plain, false)).toThrow('--all');
  });
});

describe('pacing', () => {
  test('a request waits for the replies that came before it, and for no others', async () => {
    const session = recording([
      ...HOST_HANDSHAKE,
      ['stdin', call(1) + call(2)],
      ['stdout', result(2) + result(1)],
      ['stdin', call(3)],
      ['stdout', result(3)],
    ]);
    // This server answers 1 only once it has 2, and says whether 3 came too soon.
    const server = `let open = true;
      on['tools/call'] = ({ id }) => {
        if (id === 2) setTimeout(() => { open = false; send({ id: 1, result: {} }); }, 50);
        return id === 1 ? undefined : id === 3 && open ? REFUSAL : { result: {} };
      };`;
    const { client } = await replay(readScript(session, true), server);
    expect(client.run.analysis.latencies.all().at(-1)).toMatchObject({ requests: 3, replies: 3, errors: 0 });
  });

  test('a subscription and a withdrawn call are not waited for', async () => {
    const withdrawal = line({ method: 'notifications/cancelled', params: { requestId: 2 } });
    const listen = line({ id: 1, method: 'subscriptions/listen' });
    const session = recording([...HOST_HANDSHAKE, ['stdin', listen + call(2) + withdrawal]]);
    const { stdin } = await replay(
      readScript(session, true),
      `on['tools/call'] = on['subscriptions/listen'] = () => {};`,
      1e6,
    );
    expect(stdin).toContain(withdrawal);
  });

  test('nothing follows a refused handshake', async () => {
    const { methods } = await replay(
      readScript(recording([...HOST_HANDSHAKE, ...LISTED]), false),
      `on.initialize = () => REFUSAL;`,
    );
    expect(methods).toEqual(['initialize']);
  });
});

describe('a server that has changed', () => {
  test('a host that hung on the handshake goes on to the lists', async () => {
    const hung = recording([
      ['stdin', INITIALIZE],
      ['stdout', `started${HOST_HANDSHAKE[1][1]}`],
    ]);
    expect((await replay(readScript(hung, false))).methods).toEqual([
      'initialize',
      'notifications/initialized',
      'tools/list',
    ]);
  });

  test('a capture in which nothing was sent gets our own handshake', async () => {
    expect((await replay(readScript(recording([]), false))).methods).toContain('tools/list');
  });

  test('a list that is declared no more is not asked for', async () => {
    const server = `on.initialize = ({ params }) => ({ result: { protocolVersion: params.protocolVersion, capabilities: {}, serverInfo: INFO } });`;
    expect((await replay(readScript(recording([...HOST_HANDSHAKE, ...LISTED]), false), server)).methods).not.toContain(
      'tools/list',
    );
  });

  const paged = recording([
    ...HOST_HANDSHAKE,
    ['stdin', LIST],
    ['stdout', result(1, { tools: [], nextCursor: 'old' })],
    ['stdin', line({ id: 2, method: 'tools/list', params: { cursor: 'old' } })],
    ['stdout', result(2, { tools: [] })],
  ]);

  test('its own cursor takes the place of the recorded one', async () => {
    const server = `on['tools/list'] = ({ params }) => ({ result: { tools: [], nextCursor: params ? undefined : 'new' } });`;
    expect((await replay(readScript(paged, false), server)).sent.at(-1)).toMatchObject({
      id: 2,
      params: { cursor: 'new' },
    });
  });

  test('a page that it no longer has is not asked for', async () => {
    expect((await replay(readScript(paged, false))).stdin).not.toContain('cursor');
  });

  test('a retry carries the state that this process gave out', async () => {
    const session = recording([
      ...HOST_HANDSHAKE,
      ['stdin', call(1)],
      ['stdout', result(1, { resultType: 'input_required', requestState: 'old' })],
      ['stdin', call(2, {}, { requestState: 'old' })],
    ]);
    const { sent } = await replay(
      readScript(session, true),
      `on['tools/call'] = () => ({ result: { requestState: 'new' } });`,
    );
    expect(sent.find(({ id }) => id === 2).params.requestState).toBe('new');
  });

  const tasked = recording([
    ...HOST_HANDSHAKE,
    ['stdin', call(1, {}, { task: {} })],
    ['stdout', result(1, { task: { taskId: 'old', status: 'working' } })],
    ['stdin', line({ id: 2, method: 'tasks/get', params: { taskId: 'old' } })],
    ['stdout', result(2, { taskId: 'old', status: 'completed' })],
    ['stdin', line({ id: 3, method: 'tasks/result', params: { taskId: 'old' } })],
    ['stdout', result(3, { content: [] })],
  ]);

  test.each([
    ['answers', `on['tasks/get'] = ({ params }) => ({ result: { ...params, status: 'completed' } });`],
    ['refuses', ''],
  ])('a task is followed under its new id, when the server %s a poll', async (_, polls) => {
    const server = `on['tools/call'] = () => ({ result: { task: { taskId: 'new', status: 'working' } } }); ${polls}`;
    const { sent } = await replay(readScript(tasked, true), server);
    expect(sent.slice(-2).map(({ method, params }) => [method, params.taskId])).toEqual([
      ['tasks/get', 'new'],
      ['tasks/result', 'new'],
    ]);
  });

  test('a task that did not start this time is not asked about', async () => {
    expect((await replay(readScript(tasked, true), ECHO)).methods.at(-1)).toBe('tools/call');
  });
});

describe("the server's own requests", () => {
  const session = recording([
    ...HOST_HANDSHAKE,
    ['stdin', call(1)],
    ['stdout', line({ id: 0, method: 'elicitation/create', params: { message: 'Pay 5?' } })],
    ['stdin', result(0, { action: 'accept' })],
    ['stdout', result(1)],
    ['stdout', line({ id: 1, method: 'roots/list' })],
    ['stdin', result(1, { roots: [{ uri: 'file:///work' }] })],
  ]);
  const asking = (request) =>
    `on['tools/call'] = () => send(${JSON.stringify(request)}); onAnswer = ({ id, result }) => send({ id: 1, result: { id, result } });`;

  test.each([
    [{ id: 'r', method: 'roots/list' }, { roots: [{ uri: 'file:///work' }] }],
    [{ id: 9, method: 'elicitation/create', params: { message: 'Pay 5?' } }, { action: 'accept' }],
    [{ id: 9, method: 'elicitation/create', params: { message: 'Pay 500?' } }, { action: 'decline' }],
  ])('%j', async (request, answer) => {
    const { sent } = await replay(readScript(session, true), asking(request));
    expect(sent).toContainEqual({ jsonrpc: '2.0', id: request.id, result: answer });
  });

  test('a request for the roots is answered although the script is over', async () => {
    const server = `const welcome = on.initialize;
      on.initialize = (request) => (setTimeout(send, 50, { id: 7, method: 'roots/list' }), welcome(request));`;
    expect((await replay(readScript(session, false), server)).sent.at(-1)).toMatchObject({ id: 7, result: {} });
  });

  test('without the calls, only the roots are kept', () => {
    expect(readScript(session, false).answers.map(({ request }) => request.method)).toEqual(['roots/list']);
  });
});

describe('values that an export removed', () => {
  const args = {
    city: 'REDACTED-content-1',
    days: 0,
    note: 'see /home/REDACTED-user-2/a',
    again: 'REDACTED-content-1',
  };
  const shared = recording([...HOST_HANDSHAKE, ['stdin', call(1, args)]], { redacted: 'default' });
  const script = readScript(shared, true);

  test('each is named once, and filled in everywhere', async () => {
    const blanks = new Blanks(shared.analysis.header);
    blanks.fillScript(script);
    expect(blanks.missing.map(({ name }) => name)).toEqual(['city', 'days', 'user']);
    expect(blanks.missing[0]?.where).toBe('`arguments.city` of `tools/call pay`');

    blanks.give({ city: '東"京$&', days: '3', user: 'ann' });
    const { sent } = await replay(blanks.fillScript(script), ECHO);
    expect(sent[2].params.arguments).toEqual({ city: '東"京$&', days: 3, note: 'see /home/ann/a', again: '東"京$&' });
    expect(blanks.missing).toEqual([]);
  });

  test('a number has to be one', () => {
    const blanks = new Blanks(shared.analysis.header);
    blanks.give({ days: 'three' });
    expect(() => blanks.fillScript(script)).toThrow('`three` is not a number');
  });

  test('in a command, a value takes the name of its flag', () => {
    const blanks = new Blanks(shared.analysis.header);
    blanks.fillWords(['node', '--token', 'REDACTED-credential-1', '--db=REDACTED-environment-2'], 'the command');
    expect(blanks.missing.map(({ name }) => name)).toEqual(['token', 'db']);
  });

  test('a capture that was never exported has none', () => {
    const blanks = new Blanks(recording([]).analysis.header);
    expect(blanks.fillScript(script)).toBe(script);
  });
});
