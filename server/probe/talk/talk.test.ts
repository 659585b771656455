import { pathToFileURL } from 'node:url';
import { describe, expect, test, vi } from 'vitest';
import { launchScripted } from '../testing/scripted-server.ts';
import { ATTENDED_CAPABILITIES } from './capabilities.ts';
import { Talk } from './talk.ts';

const CALL = '{"method":"tools/call","params":{"name":"a"}}';
const ELICIT = `{ method: 'elicitation/create', params: { message: 'Name?', requestedSchema: { type: 'object', properties: {} } } }`;
const until = (check) => vi.waitUntil(check, { timeout: 20_000, interval: 10 });

async function talkTo(script) {
  const launched = launchScripted(script, { capabilities: ATTENDED_CAPABILITIES });
  const talk = new Talk(launched.client, () => {});
  await launched.conversed;
  const last = () => talk.state.calls.at(-1);
  const reply = () => JSON.parse(talk.detailOf(last().id).reply);
  return { ...launched, talk, last, reply, question: () => until(() => talk.state.questions[0]) };
}

/** A server whose tool sends the client a request, and returns the answer. */
const asking = (request) => `
  on['tools/call'] = ({ id }) => {
    onAnswer = ({ result, error }) => send({ id, result: { content: [], got: result ?? error } });
    send({ id: 'q', ...${request} });
  };`;

describe('a message', () => {
  test('keeps its spelling, on one line with a fresh id', async () => {
    const { talk, text } = await talkTo('');
    await talk.sendMessage(
      '{ "id": 1,\n "method": "x/y", "params": { "n": 12345678901234567890, "f": 1.0, "s": "東 京" } }',
    );
    expect(text('stdin').split('\n').at(-2)).toBe(
      '{"jsonrpc":"2.0","id":2,"method":"x/y","params":{"n":12345678901234567890,"f":1.0,"s":"東 京"}}',
    );
  });

  test('that is a notification gets no id and waits for nothing', async () => {
    const { talk, sent, last } = await talkTo('');
    await talk.sendMessage('{"method":"notifications/x"}');
    expect([sent().at(-1), last().state]).toEqual([{ jsonrpc: '2.0', method: 'notifications/x' }, 'sent']);
  });

  test.each([
    ['{"method":', 'not JSON'],
    ['[]', 'needs a `method`'],
    ['{"method":"a","params":[]}', 'must be an object'],
  ])('%s is refused', async (json, why) => {
    const { talk } = await talkTo('');
    expect(() => talk.sendMessage(json)).toThrow(why);
    expect(talk.state.calls).toEqual([]);
  });

  test('is refused once the server has left', async () => {
    const { talk, run } = await talkTo('');
    await run.stop();
    expect(() => talk.sendMessage(CALL)).toThrow('not listening');
  });
});

test('only the pollution during a call is tied to it', async () => {
  const { talk, last } = await talkTo(`
    out('booted\\n');
    on['tools/call'] = ({ params }) => (params.name === 'a' && out('one\\ntwo\\nglue'), { result: { content: [] } });`);
  await talk.sendMessage(CALL);
  expect(last()).toMatchObject({ state: 'result', note: expect.stringContaining('recovered') });
  await talk.sendMessage(CALL.replace('"a"', '"b"'));
  expect(talk.detailOf(1).pollution).toMatchObject([
    { finding: 'stray-text', text: 'one', count: 2 },
    { finding: 'glued-text', text: 'glue', count: 1 },
  ]);
  expect(talk.detailOf(2).pollution).toEqual([]);
});

test('a call shows its progress, and can be cancelled once', async () => {
  const { talk, last, sent } = await talkTo(`
    on['tools/call'] = ({ params }) => void send({ method: 'notifications/progress', params: { ...params._meta, progress: 1, total: 4 } });`);
  const ended = talk.sendMessage(CALL);
  expect(await until(() => last().progress)).toEqual({ done: 1, total: 4 });
  talk.cancel(last().row);
  await ended;
  expect([last().state, sent().at(-1)]).toMatchObject(['cancelled', { params: { requestId: 2 } }]);
  expect(() => talk.cancel(last().row)).toThrow('no longer pending');
});

test('raw bytes go out exactly, and the bytes that finish a request get its reply', async () => {
  const { talk, last, run, reply } = await talkTo('');
  const before = run.analysis.sizeOf('stdin');
  await talk.sendRaw({ text: String.raw`\xff東\\x41`, ending: '\r\n' });
  expect(Buffer.from(run.followed.capture.readBytes('stdin', before, 99)).toString('hex')).toBe(
    'ffe69db15c5c7834310d0a',
  );
  await talk.sendRaw({ text: '{"jsonrpc":"2.0","id":"r",', ending: '' });
  expect(last().state).toBe('sent');
  await talk.sendRaw({ text: '"method":"tools/list"}', ending: '\n' });
  expect(reply()).toMatchObject({ id: 'r', result: { tools: [] } });
});

describe("the server's requests", () => {
  test.each([
    ['ping', {}],
    ['roots/list', { roots: [] }],
    ['unheard/of', { code: -32_601, message: 'Method not found' }],
  ])('%s needs no person', async (method, got) => {
    const { talk, reply } = await talkTo(asking(`{ method: '${method}' }`));
    await talk.sendMessage(CALL);
    expect(reply().result.got).toEqual(got);
  });

  test('roots are announced, and given as file URLs', async () => {
    const { talk, reply, methods } = await talkTo(asking(`{ method: 'roots/list' }`));
    talk.setRoots(['my 天気']);
    expect(methods().at(-1)).toBe('notifications/roots/list_changed');
    await talk.sendMessage(CALL);
    expect(reply().result.got.roots).toEqual([{ uri: pathToFileURL('my 天気').href, name: 'my 天気' }]);
  });

  test('elicitation waits for the person', async () => {
    const { talk, reply, question } = await talkTo(asking(ELICIT));
    const ended = talk.sendMessage(CALL);
    talk.questions.answer((await question()).id, { result: { action: 'accept', content: {} } });
    await ended;
    expect(reply().result.got).toEqual({ action: 'accept', content: {} });
  });

  test('elicitation outside a call of theirs is declined at once', async () => {
    const { talk, client } = await talkTo(asking(ELICIT));
    await talk.sendMessage('{"method":"tools/list"}');
    const { reply } = await client.request('tools/call', { name: 'a' });
    expect(reply.body.result.got).toEqual({ action: 'decline' });
  });

  test('a question that nobody answers is dismissed in the end', async () => {
    const { talk } = await talkTo('');
    vi.useFakeTimers();
    const answer = talk.questions.ask('elicitation/create', {}, new AbortController().signal);
    vi.runAllTimers();
    vi.useRealTimers();
    expect(await answer).toEqual({ result: { action: 'cancel' } });
  });

  test.each([
    ['withdraws it', `send({ method: 'notifications/cancelled', params: { requestId: 'q' } })`],
    ['exits', 'process.exit(1)'],
  ])('a question goes away when the server %s', async (_, statement) => {
    const { talk, question, client } = await talkTo(`${asking(ELICIT)} on.poke = () => void ${statement};`);
    void talk.sendMessage(CALL);
    const { id } = await question();
    void client.request('poke');
    await until(() => talk.state.questions.length === 0);
    expect(() => talk.questions.answer(id, { result: {} })).toThrow('no longer waits');
  });
});

describe('a question as a task', () => {
  /** Its tool makes a task, sends these requests about it in turn, and returns all that it got. */
  const polling = (...methods) => `
    on['tools/call'] = ({ id }) => {
      const [got, methods] = [[], ${JSON.stringify(methods)}];
      onAnswer = ({ result, error }) => {
        const method = methods[got.push(result ?? error) - 1];
        if (method) send({ id: got.length, method, params: { taskId: got[0].task.taskId } });
        else send({ id, result: { content: [], got } });
      };
      const request = ${ELICIT};
      send({ id: 0, ...request, params: { ...request.params, task: {} } });
    };`;

  test('holds back its result until the person answers', async () => {
    const { talk, reply, question, text } = await talkTo(
      polling('tasks/get', 'tasks/result', 'tasks/get', 'tasks/cancel'),
    );
    const ended = talk.sendMessage(CALL);
    await until(() => text('stdout').includes('tasks/result'));
    talk.questions.answer((await question()).id, { result: { action: 'decline' } });
    await ended;
    expect(reply().result.got).toMatchObject([
      { task: { status: 'working' } },
      { status: 'working' },
      { action: 'decline' },
      { status: 'completed' },
      { code: -32_602 },
    ]);
  });

  test('goes away when the server cancels it', async () => {
    const { talk, reply } = await talkTo(polling('tasks/cancel', 'tasks/result'));
    await talk.sendMessage(CALL);
    expect(reply().result.got.slice(1)).toMatchObject([{ status: 'cancelled' }, { code: -32_602 }]);
    expect(talk.state.questions).toEqual([]);
  });

  test('is dismissed when no call of theirs is open', async () => {
    const { client } = await talkTo(polling('tasks/result'));
    const { reply } = await client.request('tools/call', { name: 'a' });
    expect(reply.body.result.got[1]).toMatchObject({ action: 'cancel' });
  });
});

describe('input_required', () => {
  const needing = (requests) => `beModern();
    on['tools/call'] = ({ params }) => ({ result: params.requestState
      ? { resultType: 'complete', content: [] }
      : { resultType: 'input_required', requestState: 's1', inputRequests: ${requests} } });`;

  test('is retried with a new id, the answers and the same state', async () => {
    const { talk, sent, last, question, run } = await talkTo(
      needing(`{ who: ${ELICIT}, where: { method: 'roots/list' } }`),
    );
    const ended = talk.sendMessage(CALL);
    talk.questions.answer((await question()).id, { result: { action: 'decline' } });
    await ended;
    const [first, retry] = sent().slice(-2);
    expect(retry.id).not.toBe(first.id);
    expect(retry.params).toMatchObject({
      name: 'a',
      requestState: 's1',
      inputResponses: { who: { action: 'decline' }, where: { roots: [] } },
      _meta: { 'io.modelcontextprotocol/clientCapabilities': ATTENDED_CAPABILITIES },
    });
    expect([last().state, run.analysis.report().findings]).toEqual(['result', []]);
  });

  test('ends when the person cancels, or the server asks for the unknown', async () => {
    const { talk, last, question, methods } = await talkTo(
      needing(`params.name === 'a' ? { who: ${ELICIT} } : { x: { method: 'x' } }`),
    );
    const ended = talk.sendMessage(CALL);
    await question();
    talk.cancel(last().row);
    await ended;
    expect([last().state, talk.state.questions, methods().at(-1)]).toEqual(['cancelled', [], 'tools/call']);
    await talk.sendMessage(CALL.replace('"a"', '"b"'));
    expect(last().note).toContain('not an input request');
  });

  test('does not go round for ever', async () => {
    const { talk, last } = await talkTo(
      `beModern(); on['tools/call'] = () => ({ result: { resultType: 'input_required', requestState: 's' } });`,
    );
    await talk.sendMessage(CALL);
    expect(last()).toMatchObject({ state: 'error', note: expect.stringContaining('20 rounds') });
  });
});

test('lists are stale from an announcement until they are reloaded', async () => {
  const { talk } = await talkTo(
    `on['tools/call'] = () => (send({ method: 'notifications/tools/list_changed' }), { result: { content: [] } });`,
  );
  await talk.sendMessage(CALL);
  expect(talk.state.areListsStale).toBe(true);
  await talk.reloadLists();
  expect(talk.state.areListsStale).toBe(false);
});
