import { existsSync } from 'node:fs';
import { isRunning } from '../support/is-running.ts';
import { nodeServer } from '../support/paths.ts';
import { recorded } from '../support/recorded.ts';
import type { Sandbox } from '../support/sandbox.ts';
import { expect, test } from '../support/test.ts';

const FAMILY = ['--', ...nodeServer('family.mjs')];

async function familyIn(sandbox: Sandbox): Promise<number[]> {
  await expect.poll(() => existsSync(sandbox.path('pids.json'))).toBe(true);
  return JSON.parse(sandbox.read('pids.json'));
}

const expectGone = (pids: number[]) => expect.poll(() => pids.filter(isRunning)).toEqual([]);

test('a finished check leaves no child or grandchild', async ({ sandbox }) => {
  await sandbox.run(['check', '--timeout', '3000', '--no-rerun', ...FAMILY]);
  await expectGone(await familyIn(sandbox));
});

test('an uncaught error of our own takes them all with it, and has its own status', async ({ sandbox }) => {
  const bug = `setInterval(() => { if (require('node:fs').existsSync('pids.json')) throw new Error('planted'); }, 20)`;
  sandbox.command = sandbox.command.toSpliced(1, 0, '--require', sandbox.write('bug.cjs', bug));
  const { status, stderr } = await sandbox.run(['check', ...FAMILY]);
  expect({ status, stderr }).toEqual({ status: 3, stderr: expect.stringContaining('planted') });
  await expectGone(await familyIn(sandbox));
});

test.describe('on a signal', () => {
  test.skip(process.platform === 'win32', 'Windows has no signals to catch');

  for (const [signal, status] of [
    ['SIGINT', 130],
    ['SIGTERM', 143],
    ['SIGHUP', 129],
  ] as const) {
    test(`${signal} stops them all, completes the capture and reports`, async ({ sandbox }) => {
      const check = sandbox.start(['check', '--json', ...FAMILY]);
      const pids = await familyIn(sandbox);
      await check.waitFor(/Waiting/, 'stderr');
      check.process.kill(signal);
      const outcome = await check.finished;
      await expectGone(pids);
      expect(outcome.status).toBe(status);
      expect(recorded(JSON.parse(outcome.stdout).capture).events).toContainEqual(
        expect.objectContaining({ event: 'exit' }),
      );
    });
  }

  test('SIGKILL takes them all with it', async ({ sandbox }) => {
    const check = sandbox.start(['check', ...FAMILY]);
    const pids = await familyIn(sandbox);
    await check.waitFor(/Waiting/, 'stderr');
    check.process.kill('SIGKILL');
    await expectGone(pids);
  });
});
