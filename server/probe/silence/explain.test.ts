import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { diagnose } from '../diagnose.ts';
import { tryHandshakes } from '../handshake-matrix.ts';
import { scripted, temporaryCapture } from '../testing/scripted-server.ts';
import { temporaryFolder } from '../../store/testing/temporary-folder.ts';

const HOLDS_REPLIES = `const held = []; reply = (m) => held.push(line(m)); input.on('close', () => out(held.join('')))`;
const WANTS_HEADERS = `on.initialize = on['server/discover'] = () => {};
  process.stdin.once('data', (bytes) => {
    const [, body] = /^Content-Length: \\d+\\r\\n\\r\\n(.+)/.exec(bytes) ?? [];
    const json = body && line({ id: JSON.parse(body).id, result: {} }).trim();
    if (json) out('Content-Length: ' + json.length + '\\r\\n\\r\\n' + json);
  })`;
const EXITS_ON_PROBE = `on['server/discover'] = () => process.exit(1)`;

async function explain(script, plan = {}) {
  const announced = [];
  const options = { file: temporaryCapture(), timeoutMs: 300, onRerun: (text) => announced.push(text), ...plan };
  const followed = await diagnose(scripted(script), options);
  followed.close();
  const { lifetime } = followed.analysis;
  const experiments = Object.fromEntries(lifetime.events('experiment').map(({ trial, outcome }) => [trial, outcome]));
  expect(announced).toHaveLength(Math.min(1, lifetime.events('experiment').length));
  return { experiments, verdict: followed.analysis.report().verdict?.rule };
}

describe('explaining a silence', { timeout: 60_000 }, () => {
  test('replies that only the end of stdin brings out are unflushed', async () => {
    expect(await explain(HOLDS_REPLIES)).toEqual({
      experiments: { wait: 'answered-at-eof' },
      verdict: 'unflushed-output',
    });
  });

  test('a long time-out is not waited out', async () => {
    expect(await explain(HOLDS_REPLIES, { timeoutMs: 3_600_000 })).toMatchObject({ verdict: 'unflushed-output' });
  });

  test('a server that answers while the follow-up runs go on is healthy', async () => {
    const slow = `reply = (m) => setTimeout(send, m.id === 1 ? 6000 : 0, m)`;
    const followed = await diagnose(scripted(slow), { file: temporaryCapture(), timeoutMs: 60_000 });
    followed.close();
    expect(followed.analysis.report().findings).toEqual([]);
  });

  test('a slow server is not blamed for buffering', async () => {
    const slow = `reply = (m) => setTimeout(send, 1000, m)`;
    expect(await explain(slow)).toEqual({ experiments: { wait: 'answered' }, verdict: 'slow-start' });
  });

  test('a server that waits for headers', async () => {
    expect(await explain(WANTS_HEADERS)).toEqual({
      experiments: { wait: 'silent', 'content-length': 'answered', 'other-era': 'silent' },
      verdict: 'content-length-framing',
    });
  });

  test('a server that ignores initialize, and of which only one can run at a time', async () => {
    const lock = JSON.stringify(join(temporaryFolder(), 'lock'));
    const script = `beModern(); on.initialize = () => {};
      const fs = require('node:fs');
      const runs = (pid) => { try { return process.kill(pid, 0); } catch {} };
      if (fs.existsSync(${lock}) && runs(Number(fs.readFileSync(${lock})))) process.exit(1);
      fs.writeFileSync(${lock}, String(process.pid))`;
    expect(await explain(script)).toMatchObject({ experiments: { 'other-era': 'answered' }, verdict: 'era-mismatch' });
  });

  test('a server that exits on a probe', async () => {
    expect(await explain(EXITS_ON_PROBE, { handshake: 'probe', timeoutMs: 20_000 })).toEqual({
      experiments: { 'other-era': 'answered' },
      verdict: 'probe-mishandled',
    });
  });

  test.each([
    ['a healthy server', '', { timeoutMs: 20_000 }],
    ['a crash', 'process.exit(1)', { timeoutMs: 20_000 }],
    ['a tool call', `on['tools/call'] = () => {}`, { timeoutMs: 3000, calls: [{ name: 'pay', arguments: {} }] }],
    ['a run with reruns off', HOLDS_REPLIES, { reruns: false }],
  ])('%s is not run again', async (_, script, plan) => {
    expect((await explain(script, plan)).experiments).toEqual({});
  });
});

test.each([
  ['legacy', '', ['connects', 'fails', 'connects']],
  ['modern', 'beModern()', ['fails', 'connects', 'connects']],
  ['deaf to probes', `on['server/discover'] = () => {}`, ['connects', 'fails', 'stalls']],
  ['killed by probes', EXITS_ON_PROBE, ['connects', 'fails', 'fails']],
  ['gluing', `reply = (m) => out('x' + line(m))`, ['fails', 'fails', 'fails']],
])('which hosts can connect to a server that is %s', async (_, script, outcomes) => {
  const matrix = await tryHandshakes(scripted(script), { timeoutMs: 5000 });
  expect(matrix.map(({ outcome }) => outcome)).toEqual(outcomes);
  for (const { detail } of matrix) expect(detail).toMatch(/initialize|server\/discover/);
});
