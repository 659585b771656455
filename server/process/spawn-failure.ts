import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import which from 'which';
import type { EventOf } from '../core/capture/events.ts';
import { type LaunchSpec, pathOf } from './launch-spec.ts';
import { readShebang } from './shebang.ts';

type Failure = Omit<EventOf<'spawn-failed'>, 'event' | 'code'>;

const USUAL_HOME_FOLDERS = ['.local/bin', '.cargo/bin', '.bun/bin', '.deno/bin', '.volta/bin', 'go/bin'];
const USUAL_FOLDERS = ['/opt/homebrew/bin', '/usr/local/bin'];

const kindOf = (path: string): 'file' | 'directory' | undefined =>
  existsSync(path) ? (statSync(path).isDirectory() ? 'directory' : 'file') : undefined;

/** The file that the command names, whether or not it can be run. */
function resolveCommand(command: string, { cwd, env }: LaunchSpec): string | undefined {
  if (/[\\/]/.test(command)) return [resolve(cwd, command)].find((path) => existsSync(path));
  const folders = (pathOf(env) ?? '').split(delimiter);
  return folders.map((folder) => resolve(cwd, folder, command)).find((path) => kindOf(path) === 'file');
}

function findOutsidePath(command: string): string | undefined {
  const folders = [
    process.env['PATH'] ?? '',
    dirname(process.execPath),
    ...USUAL_HOME_FOLDERS.map((folder) => join(homedir(), folder)),
    ...USUAL_FOLDERS,
  ];
  return which.sync(command, { path: folders.join(delimiter), nothrow: true }) ?? undefined;
}

function inspectFile(file: string): Failure {
  if (kindOf(file) === 'directory') return { reason: 'directory', file };
  try {
    accessSync(file, constants.X_OK | constants.R_OK);
  } catch {
    return { reason: 'not-executable', file };
  }
  const shebang = readShebang(file);
  if (!shebang) return { reason: 'unknown', file };
  const { interpreter, rest } = shebang;
  if (rest.endsWith('\r')) return { reason: 'crlf-shebang', file };
  return { reason: existsSync(interpreter) ? 'unknown' : 'interpreter-missing', file, interpreter };
}

function inspect(spec: LaunchSpec): Failure {
  if (kindOf(spec.cwd) !== 'directory') return { reason: 'cwd-missing' };
  const file = resolveCommand(spec.command, spec);
  if (file !== undefined) return inspectFile(file);
  const [program = '', ...rest] = spec.command.trim().split(/\s+/);
  const isProgram = !/[\\/]/.test(program) || kindOf(resolve(spec.cwd, program)) === 'file';
  if (rest.length > 0 && isProgram) return { reason: 'arguments-in-command' };
  const beside = [join(spec.cwd, spec.command)].find((path) => kindOf(path) === 'file');
  return { reason: 'command-missing', file: beside ?? findOutsidePath(spec.command) };
}

/** The system says only `ENOENT` for a missing command, folder or interpreter. This tells them apart. */
export function explainSpawnFailure(spec: LaunchSpec, error: unknown): EventOf<'spawn-failed'> {
  const code = error instanceof Error && 'code' in error ? String(error.code) : 'UNKNOWN';
  return { event: 'spawn-failed', code, ...inspect(spec) };
}
