import { delimiter, resolve } from 'node:path';
import which from 'which';
import { type LaunchSpec, pathOf } from './launch-spec.ts';

/** The program that a command names, by the launch's own `PATH` and folder. */
export function findCommand(command: string, { cwd, env }: LaunchSpec): string | undefined {
  const folders = [...(process.platform === 'win32' ? [cwd] : []), ...(pathOf(env) ?? '').split(delimiter)];
  const path = folders.map((folder) => resolve(cwd, folder.replaceAll('"', ''))).join(delimiter);
  return which.sync(/[\\/]/.test(command) ? resolve(cwd, command) : command, { path, nothrow: true }) ?? undefined;
}
