import { expect, test } from 'vitest';
import { launchScripted } from '../testing/scripted-server.ts';

async function callPay(script: string, argumentsJson = '{}', timeoutMs = 20_000) {
  const launched = launchScripted(script, { calls: [{ name: 'pay', argumentsJson }], timeoutMs });
  await launched.conversed;
  return { ...launched, calls: launched.sent().filter(({ method }) => method === 'tools/call') };
}

const asking = (method: string, until = 'params.inputResponses') => `beModern();
  on['tools/call'] = ({ params }) => ({ result: ${until}
    ? { resultType: 'complete', content: [] }
    : { resultType: 'input_required', requestState: 's1', inputRequests: { q: { method: '${method}' } } } });`;

test('arguments are sent as they were typed, on one line', async () => {
  const { text } = await callPay('', '{\n  "account": 12345678901234567890,\n  "rate": 1.0\n}');
  expect(text('stdin')).toContain('"arguments":{"account":12345678901234567890,"rate":1.0}');
});

test.each([
  ['roots/list', { roots: [] }],
  ['elicitation/create', { action: 'decline' }],
])('a call that asks for %s is made again with the answer and the state', async (method, answer) => {
  const { calls } = await callPay(asking(method));
  expect(calls).toHaveLength(2);
  expect(calls[0].params._meta['io.modelcontextprotocol/clientCapabilities']).toHaveProperty(method.split('/')[0]);
  expect(calls[1].params).toMatchObject({ name: 'pay', requestState: 's1', inputResponses: { q: answer } });
});

test('a call is given up when it asks the same again, or for what cannot be given', async () => {
  expect((await callPay(asking('elicitation/create', 'false'))).calls).toHaveLength(2);
  expect((await callPay(asking('sampling/createMessage'))).calls).toHaveLength(1);
});

test('a tool that runs only as a task is followed to its result, or to the time-out', async () => {
  const script = `const tool = { name: 'pay', inputSchema: { type: 'object' }, execution: { taskSupport: 'required' } };
    on['tools/list'] = () => ({ result: { tools: [tool] } });
    on['tools/call'] = () => ({ result: { task: { taskId: 't1', status: 'working' } } });`;
  const done = await callPay(`${script} on['tasks/result'] = () => ({ result: { content: [] } });`);
  expect(done.sent().at(-1)).toMatchObject({ method: 'tasks/result', params: { taskId: 't1' } });
  const stuck = await callPay(`${script} on['tasks/result'] = () => {};`, '{}', 3000);
  expect(stuck.methods().slice(-2)).toEqual(['tasks/result', 'notifications/cancelled']);
});
