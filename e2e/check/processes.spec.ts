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
