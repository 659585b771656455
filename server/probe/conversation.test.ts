import { expect, test } from 'vitest';
import { launchScripted } from './testing/scripted-server.ts';

const LEGACY = ['initialize', 'notifications/initialized', 'tools/list'];

test.each([
  ['auto', '', LEGACY, 'legacy'],
  ['auto', 'beModern()', ['initialize', 'server/discover', 'tools/list'], 'modern'],
  ['legacy', 'beModern()', ['initialize'], undefined],
  ['modern', '', ['server/discover'], undefined],
  ['modern', 'beModern()', ['server/discover', 'tools/list'], 'modern'],
  ['probe', '', ['server/discover', ...LEGACY], 'legacy'],
  ['probe', 'beModern()', ['server/discover', 'tools/list'], 'modern'],
  ['probe', `beModern(); on['server/discover'] = on.initialize`, ['server/discover'], undefined],
  ['none', '', [], undefined],
])('the %s handshake with the server %j', async (handshake, script, expected, era) => {
  const { run, conversed, methods } = launchScripted(script, { handshake });
  await conversed;
  expect(methods()).toEqual(expected);
  expect(run.analysis.session.era).toBe(era);
});

test('auto does not go on after a silence, and never cancels initialize', async () => {
  const { conversed, methods } = launchScripted('on.initialize = () => {}', { timeoutMs: 200 });
  await conversed;
  expect(methods()).toEqual(['initialize']);
});

test.each([
  ['glued', `out('started')`],
  ['pretty-printed', `reply = (m) => out(JSON.stringify({ jsonrpc: '2.0', ...m }, null, 2) + '\\n')`],
  ['unterminated', `reply = (m) => out(line(m).trim())`],
  ['sent to stderr', `reply = (m) => process.stderr.write(line(m))`],
])('a reply that is %s is recovered without a time-out', async (_, script) => {
  const { conversed, methods } = launchScripted(script, { timeoutMs: 600_000 });
  await conversed;
  expect(methods()).toEqual(LEGACY);
});

test('lists follow their cursors and stop at one that repeats', async () => {
  const script = `on['tools/list'] = ({ params }) => ({ result: { tools: [], nextCursor: params ? 'b' : 'a' } })`;
  const { conversed, sent } = launchScripted(script);
  await conversed;
  expect(
    sent()
      .slice(2)
      .map(({ params }) => params?.cursor),
  ).toEqual([undefined, 'a', 'b']);
});

test('the log level is asked for in the way of each era', async () => {
  const declares = `const { initialize } = on;
    on.initialize = (m) => ({ result: { ...initialize(m).result, capabilities: { logging: {} } } })`;
  const [legacy, undeclared, modern] = [declares, '', 'beModern()'].map((script) =>
    launchScripted(script, { logLevel: 'debug' }),
  );
  await Promise.all([legacy.conversed, undeclared.conversed, modern.conversed]);
  expect(legacy.sent().at(-1)).toMatchObject({ method: 'logging/setLevel', params: { level: 'debug' } });
  expect(undeclared.methods()).toEqual(LEGACY);
  expect(modern.sent().at(-1).params._meta['io.modelcontextprotocol/logLevel']).toBe('debug');
});

test('no tool is called once recording has stopped', async () => {
  const script = `on['tools/list'] = () => void out('x'.repeat(1e6)); on['tools/call'] = () => process.exit(9)`;
  const { run, conversed } = launchScripted(script, {
    maxBytes: 100_000,
    calls: [{ name: 'pay', argumentsJson: '{}' }],
  });
  await conversed;
  await run.stop();
  expect(run.analysis.lifetime.gapUs).toBeDefined();
  expect(run.analysis.lifetime.exit.code).not.toBe(9);
});
