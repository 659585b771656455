import { readFileSync, statSync } from 'node:fs';
import { basename, dirname, sep } from 'node:path';
import { isUtf8 } from 'node:buffer';
import { asObject } from '../core/text/json.ts';
import { messageOf, UserError } from '../core/user-error.ts';
import { type Host, HOSTS } from './catalog.ts';
import type { ConfigDocument } from './documents/document.ts';
import { parseJsonDocument } from './documents/json.ts';
import { parseTomlDocument } from './documents/toml.ts';
import { type Entry, entrySchema, findTap, type Tap, withoutTap } from './entry.ts';
import type { Machine } from './machine.ts';

const MAX_CONFIG_BYTES = 64e6;

/** A config and the host that reads it. */
export interface Config {
  host: Host;
  /** Absent when the text was pasted. */
  file?: string;
  /** The folder that the host has open when it reads this config. */
  project: string;
  scope: 'user' | 'project';
  document: ConfigDocument;
}

/** A stdio server in a config. */
export type ConfiguredServer = {
  config: Config;
  name: string;
  /** `local` is Claude Code's: for one project, but kept in the user's file. */
  scope: Config['scope'] | 'local';
  /** The keys that lead to the object that holds `args`. */
  path: readonly string[];
  /** The key of the program in that object. */
  commandKey: 'command' | 'path';
} & ({ entry: Entry; tap?: Tap; problem?: undefined } | { problem: string });

export type ValidServer = Extract<ConfiguredServer, { entry: Entry }>;

/** The object at a path of keys, or an empty one. */
export function tableAt(value: unknown, path: readonly string[]): Record<string, unknown> {
  const table = asObject(value) ?? {};
  return path[0] === undefined ? table : tableAt(table[path[0]], path.slice(1));
}

export function parseDocument(file: string, text: string): ConfigDocument {
  return /\.toml$/i.test(file) ? parseTomlDocument(text) : parseJsonDocument(text);
}

function readText(file: string): string {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new UserError(stats ? 'this is not a file.' : 'there is no such file.');
  if (stats.size > MAX_CONFIG_BYTES) throw new UserError(`it is larger than ${MAX_CONFIG_BYTES / 1e6} MB.`);
  const bytes = readFileSync(file);
  if (!isUtf8(bytes)) throw new UserError('it is not UTF-8, which hosts expect. Save it again as UTF-8.');
  return bytes.toString();
}

function readDocument(file: string): ConfigDocument {
  try {
    return parseDocument(file, readText(file));
  } catch (error) {
    throw new UserError(`${file}: ${messageOf(error)}`);
  }
}

/** The host that a document's keys point to. Most hosts share `mcpServers`, which so points to none. */
export function hostByKey({ value }: ConfigDocument): Host {
  const keys = Object.keys(tableAt(value, []));
  if (keys.includes(HOSTS.desktop.key)) return HOSTS.desktop;
  return Object.values(HOSTS).find(({ key }) => keys.includes(key)) ?? HOSTS.desktop;
}

/** Reads a config, and tells its host from its place, else its name, else its keys. `file` is absolute. */
export function readConfig(file: string, machine: Machine): Config {
  const document = readDocument(file);
  const asUser = { file, document, scope: 'user', project: machine.cwd } as const;
  const hosts = Object.values(HOSTS);

  const owner = hosts.find((host) => host.userFiles(machine).includes(file));
  if (owner) return { ...asUser, host: owner };
  for (const host of hosts) {
    if (host.projectFile === undefined || !file.endsWith(sep + host.projectFile)) continue;
    const project = host.projectFile.split(sep).reduce((folder) => dirname(folder), file);
    return { host, file, document, scope: 'project', project };
  }
  return { ...asUser, host: hosts.find(({ fileName }) => fileName?.test(basename(file))) ?? hostByKey(document) };
}

/** `undefined` for a server that is not started by a command: one at a URL, or one that an extension brings. */
export function readServer(
  config: Config,
  place: Pick<ConfiguredServer, 'name' | 'scope' | 'path'>,
  table: Record<string, unknown>,
): ConfiguredServer | undefined {
  if (!('command' in table)) {
    const isMeantAsStdio = table['type'] === 'stdio' || 'args' in table;
    return isMeantAsStdio ? { config, ...place, commandKey: 'command', problem: '`command` is missing.' } : undefined;
  }
  // Older Zed settings nest the launch as `command: { path, args, env }`.
  const nested = tableAt(table, ['command']);
  const server =
    'path' in nested
      ? ({ config, ...place, path: [...place.path, 'command'], commandKey: 'path' } as const)
      : ({ config, ...place, commandKey: 'command' } as const);
  const parsed = entrySchema.safeParse({ ...table, ...nested, command: nested['path'] ?? table['command'] });
  if (!parsed.success) return { ...server, problem: parsed.error.issues[0]?.message ?? parsed.error.message };
  const tap = findTap(parsed.data);
  return { ...server, tap, entry: withoutTap(parsed.data, tap) };
}

export function serversAt(config: Config, path: string[], scope: ConfiguredServer['scope']): ConfiguredServer[] {
  return Object.entries(tableAt(config.document.value, path)).flatMap(
    ([name, value]) => readServer(config, { name, scope, path: [...path, name] }, tableAt(value, [])) ?? [],
  );
}

export function serversIn(config: Config): ConfiguredServer[] {
  const { host, project, document, scope } = config;
  const projects = host.id === 'claude-code' ? Object.keys(tableAt(document.value, ['projects'])) : [];
  // On Windows, Claude Code writes a project's path with either kind of slash.
  const local = projects.filter((folder) => folder.replaceAll('/', sep) === project);
  return [
    ...local.flatMap((folder) => serversAt(config, ['projects', folder, host.key], 'local')),
    ...serversAt(config, [host.key], scope),
  ];
}

/** Picks a server out of its file, where a name may stand in two scopes. */
export const selectorOf = ({ scope, name }: ConfiguredServer): string => `${scope}:${name}`;

export function requireValid(server: ConfiguredServer): ValidServer {
  if (server.problem === undefined) return server;
  throw new UserError(`${server.config.file ?? 'The pasted entry'}: in "${server.name}", ${server.problem}`);
}
