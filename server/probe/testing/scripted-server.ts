import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { shellLaunch } from '../../process/launch-spec.ts';
import { temporaryFolder } from '../../store/testing/temporary-folder.ts';
import { launch, type Plan } from '../conversation.ts';

const PRELUDE = `
const out = (text) => process.stdout.write(text);
const line = (message) => JSON.stringify({ jsonrpc: '2.0', ...message }) + '\\n';
const send = (message) => out(line(message));
const stayAlive = () => setInterval(() => {}, 1000);
const INFO = { name: 'scripted', version: '1' };
const REFUSAL = { error: { code: -32601, message: 'Method not found' } };
const on = {
  initialize: ({ params }) => ({ result: { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo: INFO } }),
  'tools/list': () => ({ result: { tools: [] } }),
};
const beModern = () => {
  const complete = { resultType: 'complete', ttlMs: 0, cacheScope: 'private' };
  on.initialize = () => ({ error: { code: -32022, message: 'Unsupported', data: { supported: ['2026-07-28'] } } });
  on['server/discover'] = () => ({ result: { ...complete, supportedVersions: ['2026-07-28'], capabilities: { tools: {} } } });
  on['tools/list'] = () => ({ result: { ...complete, tools: [] } });
};
let reply = send;
let onAnswer = () => {};
const input = require('node:readline').createInterface({ input: process.stdin }).on('line', (text) => {
  if (!text.startsWith('{')) return;
  const message = JSON.parse(text);
  if (!message.method) return onAnswer(message);
  if (!('id' in message)) return;
  const outcome = (on[message.method] ?? (() => REFUSAL))(message);
  if (outcome) reply({ id: message.id, ...outcome });
});
`;

/** A small, healthy legacy server, bent by a script that can change `on`, `reply` and `onAnswer`. */
export const scripted = (script = '') => shellLaunch([process.execPath, '-e', `{${PRELUDE}${script}}`]);

export const temporaryCapture = () => join(temporaryFolder(), 'capture.jsonl');

/** Launches a scripted server that ends with the test. */
export function launchScripted(script = '', plan: Plan = {}) {
  const launched = launch(scripted(script), { file: temporaryCapture(), ...plan });
  const { run } = launched;
  onTestFinished(async () => {
    await run.kill();
    run.followed.close();
  });
  const text = (stream) => run.followed.capture.readText(stream, 0, run.analysis.sizeOf(stream));
  const sent = () =>
    text('stdin')
      .split('\n')
      .filter(Boolean)
      .map((json) => JSON.parse(json));
  return { ...launched, text, sent, methods: () => sent().map(({ method }) => method) };
}
