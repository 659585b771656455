import { existsSync } from 'node:fs';
import { delimiter, isAbsolute, resolve } from 'node:path';
import which from 'which';
import type { EventOf } from '../../core/capture/events.ts';
import type { LaunchSpec } from '../../process/launch-spec.ts';
import { type Difference, type Launches, namesOf, withDifferences } from './difference.ts';

type Evidence = EventOf<'host-environment'>;

export type Works = (spec: LaunchSpec) => Promise<boolean>;

const hasFolder = (command: string): boolean => /[\\/]/.test(command);

/** The command's relative paths, if making them absolute lets `spec` work outside `folder`. */
async function pathsInPlaceOf(folder: string, spec: LaunchSpec, works: Works): Promise<Evidence['paths']> {
  const { command, args } = spec.asWritten ?? spec;
  const paths = [...(hasFolder(command) ? [command] : []), ...args]
    .filter((word) => /[\\/.]/.test(word) && !isAbsolute(word) && existsSync(resolve(folder, word)))
    .map((word) => ({ written: word, absolute: resolve(folder, word) }));
  const spelledOut = (word: string) => paths.find(({ written }) => written === word)?.absolute ?? word;
  const changed = { ...spec, command: spelledOut(spec.command), args: spec.args.map(spelledOut) };
  return paths.length > 0 && (await works(changed)) ? paths : undefined;
}

/** The program's absolute path, if that lets `spec` work without these folders. With `npx` it does not. */
async function commandInPlaceOf(folders: string[], spec: LaunchSpec, works: Works): Promise<string | undefined> {
  if (folders.length === 0 || hasFolder(spec.command)) return undefined;
  const command = which.sync(spec.command, { path: folders.join(delimiter), nothrow: true });
  return command !== null && (await works({ ...spec, command })) ? command : undefined;
}

/** What the server needs, with each simpler edit to its entry that was tried and does as well. */
export async function toEvidence(needed: Difference[], { host, shell }: Launches, works: Works): Promise<Evidence> {
  const without = (kind: Difference['kind']) =>
    withDifferences(
      host,
      shell,
      needed.filter((difference) => difference.kind !== kind),
    );
  const pathEntries = namesOf(needed, 'path-entry');
  const [cwd] = namesOf(needed, 'cwd');
  return {
    event: 'host-environment',
    variables: namesOf(needed, 'variable'),
    pathEntries,
    command: await commandInPlaceOf(pathEntries, without('path-entry'), works),
    cwd,
    paths: cwd === undefined ? undefined : await pathsInPlaceOf(cwd, without('cwd'), works),
  };
}
