import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Capture } from '../core/capture/capture.ts';
import { shellLaunch } from '../process/launch-spec.ts';
import { Run } from './run.ts';
import { launchScripted, scripted, temporaryCapture } from './testing/scripted-server.ts';
import { withTrial } from './trial.ts';

const signalsOf = (run) => run.analysis.lifetime.events('signal').map(({ signal }) => signal);

describe('stopping', () => {
  test.skipIf(process.platform === 'win32').for([
    ['', []],
    ['stayAlive()', ['SIGTERM']],
    [`stayAlive(); process.on('SIGTERM', () => {})`, ['SIGTERM', 'SIGKILL']],
  ])('the server %j needs the signals %j', async ([script, signals]) => {
    const { run, conversed } = launchScripted(script);
    await conversed;
    await Promise.all([run.stop(), run.stop()]);
    expect(signalsOf(run)).toEqual(signals);
    expect(run.followed.isLive).toBe(false);
  });

  test('the exit is recorded after the last of the output', async () => {
    const { run } = launchScripted(`process.stderr.write('x'.repeat(3e6), () => process.exit(7))`, {
      handshake: 'none',
    });
    await run.ended;
    expect(run.analysis.sizeOf('stderr')).toBe(3e6);
    const records = readFileSync(run.followed.file, 'utf8').trim().split('\n');
    expect(records.slice(records.findIndex((line) => line.includes('"exit"'))).join()).not.toContain('"stream"');
    expect(run.analysis.lifetime.exit.code).toBe(7);
  });

  test('a grandchild that holds the pipes does not keep the run open', async () => {
    const script = `require('node:child_process').spawn(process.execPath, ['-e', 'setTimeout(() => {}, 60000)'], { stdio: 'inherit' });
      process.exit(0)`;
    const { run } = launchScripted(script);
    await run.ended;
    expect(run.analysis.lifetime.exit.code).toBe(0);
  });
});

test.each([
  [['no-such-command-anywhere'], 'command-missing'],
  [['node server.js'], 'arguments-in-command'],
  [[process.execPath, 'a\0b'], 'unknown'],
])('%j is recorded as a failure to spawn', async (commandLine, reason) => {
  const run = new Run(shellLaunch(commandLine), { file: temporaryCapture() });
  await run.stop();
  run.followed.close();
  expect(run.analysis.lifetime.spawnFailure.reason).toBe(reason);
});

test('the live report equals the report from the file', async () => {
  const { run, conversed } = launchScripted(`out('起動'); process.stderr.write('log\\n')`);
  await conversed;
  await Promise.all([run.stop(), run.inspected]);
  expect(run.analysis.report().verdict.rule).toBe('glued-text');
  expect(Capture.of(readFileSync(run.followed.file)).analysis.report()).toEqual(run.analysis.report());
});

test('past the limit of the capture, traffic still flows and the gap is reported', async () => {
  const script = `on.initialize = () => void out('x'.repeat(3e6) + '\\n'); on.quit = () => process.stdout.write('', () => process.exit(5)) && undefined`;
  const { run, client, conversed } = launchScripted(script, { maxBytes: 100_000 });
  await conversed;
  await client.request('quit');
  await run.ended;
  expect(run.analysis.lifetime.exit.code).toBe(5);
  expect(run.analysis.report().findings.map(({ rule }) => rule)).toContain('recording-gap');
  expect(readFileSync(run.followed.file).length).toBeLessThan(500_000);
});

test('a named file is replaced only if it is a capture', async () => {
  const file = temporaryCapture();
  await launchScripted('', { file }).run.kill();
  await launchScripted('', { file, timeoutMs: 1234 }).run.kill();
  expect(readFileSync(file, 'utf8')).toContain('"timeoutMs":1234');
  writeFileSync(file, 'my notes');
  expect(() => new Run(scripted(), { file })).toThrow(/not a capture/);
  expect(readFileSync(file, 'utf8')).toBe('my notes');
});

test('a trial leaves neither its process nor its capture, also when it throws', async () => {
  let used;
  const trial = withTrial(scripted('stayAlive()'), {}, async (_, run) => {
    used = run;
    throw new Error('given up');
  });
  await expect(trial).rejects.toThrow('given up');
  expect(used.isOver).toBe(true);
  expect(existsSync(used.followed.file)).toBe(false);
});
