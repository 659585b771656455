import { delimiter, isAbsolute } from 'node:path';
import { overlay, spelledIn } from '../../hosts/machine.ts';
import { type LaunchSpec, pathOf } from '../../process/launch-spec.ts';

/** One command, as its host starts it and as the shell does. */
export interface Launches {
  host: LaunchSpec;
  shell: LaunchSpec;
}

/** One thing that the shell's launch has and the host's lacks. `name` is a variable's name, or a folder. */
export interface Difference {
  kind: 'cwd' | 'path-entry' | 'variable';
  name: string;
}

const foldersOf = ({ env }: LaunchSpec): string[] => pathOf(env)?.split(delimiter) ?? [];

export function namesOf(differences: Difference[], kind: Difference['kind']): string[] {
  return differences.filter((difference) => difference.kind === kind).map(({ name }) => name);
}

/** A folder that both have on `PATH` counts too, since coming first is how the shell finds another version. */
export function differencesBetween(host: LaunchSpec, shell: LaunchSpec): Difference[] {
  const hostFolders = foldersOf(host);
  const folders = pathOf(host.env) === pathOf(shell.env) ? [] : [...new Set(foldersOf(shell))].filter(isAbsolute);
  const variables = Object.keys(shell.env).filter(
    (name) =>
      name.toUpperCase() !== 'PATH' && host.env[spelledIn(host.env, name, process.platform)] !== shell.env[name],
  );
  return [
    ...(host.cwd === shell.cwd ? [] : [{ kind: 'cwd', name: shell.cwd } as const]),
    ...folders
      .toSorted((a, b) => Number(hostFolders.includes(a)) - Number(hostFolders.includes(b)))
      .map((name) => ({ kind: 'path-entry', name }) as const),
    ...variables.map((name) => ({ kind: 'variable', name }) as const),
  ];
}

/** The host's launch, with these differences taken over from the shell's. */
export function withDifferences(host: LaunchSpec, shell: LaunchSpec, differences: Difference[]): LaunchSpec {
  const changes = Object.fromEntries(namesOf(differences, 'variable').map((name) => [name, shell.env[name] ?? '']));
  const wanted = namesOf(differences, 'path-entry');
  const folders = foldersOf(shell).filter((folder) => wanted.includes(folder));
  if (folders.length > 0) changes['PATH'] = [...folders, ...foldersOf(host)].join(delimiter);
  return {
    ...host,
    cwd: namesOf(differences, 'cwd')[0] ?? host.cwd,
    env: overlay(host.env, changes, process.platform),
  };
}
