import { chmodSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { launch } from '../conversation.ts';
import { scripted, temporaryCapture } from '../testing/scripted-server.ts';
import { temporaryFolder } from '../../store/testing/temporary-folder.ts';
import { compareWithShell } from './compare.ts';

const NOISE = Object.fromEntries(Array.from({ length: 12 }, (_, index) => [`NOISE_${index}`, 'x']));

/** Fails under a bare host, and compares that with a shell that has `extras`. */
async function compared(spec, extras) {
  const host = { ...spec, cwd: temporaryFolder(), env: { PATH: temporaryFolder() } };
  const shell = { ...host, ...extras, env: { ...host.env, ...NOISE, ...extras.env } };
  const { run, conversed } = launch(host, { file: temporaryCapture() });
  onTestFinished(() => run.followed.close());
  await conversed;
  await run.stop();
  const outcome = await compareWithShell(run.followed, { host, shell });
  return { outcome, needs: run.analysis.lifetime.events('host-environment')[0], report: run.analysis.report() };
}

test('names each variable that is needed, though the server names none', async () => {
  const server = scripted('if (!process.env.ONE || !process.env.TWO) process.exit(1)');
  const { needs, report } = await compared(server, { env: { ONE: 'first-value', TWO: 'second-value' } });
  expect(needs).toMatchObject({ variables: ['ONE', 'TWO'], pathEntries: [] });
  expect(report.findings.map(({ rule, causedBy }) => causedBy ?? rule)).toContain('host-environment');
  expect(report.findings.filter(({ causedBy }) => !causedBy)).toEqual([report.verdict]);
  expect(JSON.stringify(report)).not.toContain('-value');
});

test('is not misled by a variable that the server only mentions', async () => {
  const server = scripted('console.error("NOISE_3 is unset"); if (!process.env.KEY) process.exit(1)');
  expect((await compared(server, { env: { KEY: '1' } })).needs?.variables).toEqual(['KEY']);
});

test.skipIf(process.platform === 'win32')('names the PATH entry of the command, and of its interpreter', async () => {
  const [tools, runtime, other] = [temporaryFolder(), temporaryFolder(), temporaryFolder()];
  writeFileSync(join(tools, 'weather'), `#!/usr/bin/env runtime\n${scripted().args[1]}`);
  chmodSync(join(tools, 'weather'), 0o755);
  symlinkSync(process.execPath, join(runtime, 'runtime'));
  const PATH = [tools, other, runtime].join(delimiter);
  const { needs } = await compared({ ...scripted(), command: 'weather', args: [] }, { env: { PATH } });
  expect(needs).toMatchObject({ variables: [], pathEntries: [tools, runtime] });
  expect(needs?.command).toBeUndefined();

  const direct = await compared({ ...scripted(), command: 'runtime' }, { env: { PATH } });
  expect(direct.needs).toMatchObject({ pathEntries: [runtime], command: join(runtime, 'runtime') });
});

test.each([
  ['', true],
  ['require("node:fs").readFileSync("server.cjs")', false],
])('names the folder, and an absolute path only if that is enough: %s', async (script, isEnough) => {
  const cwd = temporaryFolder();
  const absolute = join(cwd, 'server.cjs');
  writeFileSync(absolute, scripted(script).args[1] ?? '');
  const { needs } = await compared({ ...scripted(), args: ['server.cjs'] }, { cwd });
  expect([needs?.cwd, needs?.paths]).toEqual([cwd, isEnough ? [{ written: 'server.cjs', absolute }] : undefined]);
});

test.each([
  ['nothing-failed', ''],
  ['fails-in-shell-too', 'process.exit(1)'],
  ['not-reproduced', 'if (!fs.existsSync("ran")) { fs.writeFileSync("ran", ""); process.exit(1) }'],
])('blames nothing when the outcome is %s', async (outcome, script) => {
  expect(await compared(scripted(script), { env: { KEY: '1' } })).toMatchObject({ outcome, needs: undefined });
});
