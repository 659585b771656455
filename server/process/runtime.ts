import { execFile } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { basename } from 'node:path';
import { promisify } from 'node:util';
import type { EventOf } from '../core/capture/events.ts';
import { findCommand } from './find-command.ts';
import type { LaunchSpec } from './launch-spec.ts';
import { readShebang } from './shebang.ts';

const PATIENCE_MS = 2000;
/** Only these are ever run, since any other program may take `--version` as its cue to start. */
const RUNTIME = /^(node|deno|bun|python|py|pypy|uv|java|ruby|php)[\d.wx]*(?:\.exe)?$/i;
const RUNS_ON_NODE = /^(?:npx|npm|pnpm|yarn|tsx)(?:\.cmd)?$/i;

function interpreterOf(spec: LaunchSpec): string | undefined {
  if (RUNS_ON_NODE.test(basename(spec.command))) return findCommand('node', spec);
  const file = findCommand(spec.command, spec);
  const shebang = file === undefined || RUNTIME.test(basename(file)) ? undefined : readShebang(file);
  if (!shebang) return file;
  const [program = ''] = shebang.rest.split(/\s+/).filter((word) => /^[^-]/.test(word));
  return basename(shebang.interpreter) === 'env' ? findCommand(program, spec) : shebang.interpreter;
}

async function versionOf(file: string, { cwd, env }: LaunchSpec): Promise<string | undefined> {
  if (realpathSync(file) === process.execPath) return process.versions.node;
  const options = { cwd, env, timeout: PATIENCE_MS, killSignal: 'SIGKILL', windowsHide: true } as const;
  const { stdout, stderr } = await promisify(execFile)(file, ['--version'], options);
  return /^[A-Za-z ]*(\d+(?:\.\d+)+)/.exec(stdout || stderr)?.[1];
}

/** The runtime that a launch uses, where the command or its `#!` line names one. */
export async function runtimeOf(spec: LaunchSpec): Promise<EventOf<'runtime'> | undefined> {
  const file = interpreterOf(spec) ?? '';
  const name = RUNTIME.exec(basename(file))?.[1]?.toLowerCase();
  const version = name && (await versionOf(file, spec));
  return version ? { event: 'runtime', name: name === 'py' ? 'python' : name, version } : undefined;
}
