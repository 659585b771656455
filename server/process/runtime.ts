import { spawnSync } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import which from 'which';
import type { EventOf } from '../core/capture/events.ts';
import { type LaunchSpec, pathOf } from './launch-spec.ts';
import { readShebang } from './shebang.ts';

const PATIENCE_MS = 500;
/** Only these are ever run, since any other program may take `--version` as its cue to start. */
const RUNTIME = /^(node|deno|bun|python|py|pypy|uv|java|ruby|php)[\d.wx]*(?:\.exe)?$/i;
const RUNS_ON_NODE = /^(?:npx|npm|pnpm|yarn|tsx)(?:\.cmd)?$/i;

function locate(command: string, { cwd, env }: LaunchSpec): string {
  return which.sync(/[\\/]/.test(command) ? resolve(cwd, command) : command, { path: pathOf(env) });
}

function interpreterOf(spec: LaunchSpec): string {
  if (RUNS_ON_NODE.test(basename(spec.command))) return locate('node', spec);
  const file = locate(spec.command, spec);
  const shebang = RUNTIME.test(basename(file)) ? undefined : readShebang(file);
  if (!shebang) return file;
  const [program = ''] = shebang.rest.split(/\s+/).filter((word) => /^[^-]/.test(word));
  return basename(shebang.interpreter) === 'env' ? locate(program, spec) : shebang.interpreter;
}

function versionOf(file: string, { cwd, env }: LaunchSpec): string | undefined {
  if (realpathSync(file) === process.execPath) return process.versions.node;
  const { stdout, stderr } = spawnSync(file, ['--version'], {
    cwd,
    env,
    encoding: 'utf8',
    timeout: PATIENCE_MS,
    killSignal: 'SIGKILL',
    windowsHide: true,
  });
  return /^[A-Za-z ]*(\d+(?:\.\d+)+)/.exec(stdout || stderr)?.[1];
}

/** The runtime that a launch will use, where the command or its `#!` line names one. */
export function runtimeOf(spec: LaunchSpec): EventOf<'runtime'> | undefined {
  try {
    const file = interpreterOf(spec);
    const name = RUNTIME.exec(basename(file))?.[1]?.toLowerCase();
    const version = name && versionOf(file, spec);
    return version ? { event: 'runtime', name: name === 'py' ? 'python' : name, version } : undefined;
  } catch {
    // The launch itself explains a command that is missing or unreadable.
    return undefined;
  }
}
