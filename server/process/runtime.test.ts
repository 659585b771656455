import { existsSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { temporaryFolder } from '../store/testing/temporary-folder.ts';
import { shellLaunch } from './launch-spec.ts';
import { runtimeOf } from './runtime.ts';

let folder: string;
beforeEach(() => {
  folder = temporaryFolder();
});

const script = (name: string, text: string) => writeFileSync(join(folder, name), text, { mode: 0o755 });
const runtime = (command: string) =>
  runtimeOf(
    shellLaunch([command], { cwd: folder, env: { PATH: [folder, dirname(process.execPath)].join(delimiter) } }),
  );
const onPosix = test.skipIf(process.platform === 'win32');

test.each([process.execPath, 'node', 'npx'])('%s runs on the Node that its PATH leads to', async (command) => {
  expect(await runtime(command)).toEqual({ event: 'runtime', name: 'node', version: process.versions.node });
});

onPosix('a runtime is asked for its version, also when a script names it', async () => {
  script('python3.12', '#!/bin/sh\necho Python 3.12.4\n');
  script('direct', `#!${join(folder, 'python3.12')}\n`);
  script('through-env', '#!/usr/bin/env -S python3.12 -u\n');
  for (const command of ['python3.12', './direct', 'through-env']) {
    expect(await runtime(command)).toMatchObject({ name: 'python', version: '3.12.4' });
  }
});

onPosix('any other program is never run', async () => {
  script('server', '#!/bin/sh\n: > ran\necho 1.2.3\n');
  expect(await runtime('server')).toBeUndefined();
  expect(existsSync(join(folder, 'ran'))).toBe(false);
});

test('a missing command has no runtime', async () => {
  expect(await runtime('no-such-command')).toBeUndefined();
});
