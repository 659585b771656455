import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { HOST_NAMES } from '../core/capture/host-names.ts';
import { messageOf, UserError } from '../core/user-error.ts';
import { type Host, HOSTS } from './catalog.ts';
import { type Config, type ConfiguredServer, readConfig, requireValid, serversIn, type ValidServer } from './config.ts';
import type { Machine } from './machine.ts';

export type FoundConfig = { host: Host; file: string } & ({ config: Config } | { config?: undefined; problem: string });

/** Which server is meant: `--config` and `--server`. */
export interface Selector {
  config?: string;
  /** A name, which may follow a host or a scope: `weather`, `cursor:weather`, `cursor:project:weather`. */
  server?: string;
}

const PRECEDENCE = ['local', 'project', 'user'];

function open(host: Host, file: string, machine: Machine): FoundConfig {
  try {
    return { host, file, config: readConfig(file, machine) };
  } catch (error) {
    return { host, file, problem: messageOf(error) };
  }
}

/** The config that was named, or else every host's for this user and this folder. Only reads. */
export function findConfigs(machine: Machine, named?: string): FoundConfig[] {
  if (named !== undefined) {
    const file = resolve(machine.cwd, named);
    const config = readConfig(file, machine);
    return [{ host: config.host, file, config }];
  }
  return Object.values(HOSTS).flatMap((host) => {
    const projectFiles = host.projectFile === undefined ? [] : [join(machine.cwd, host.projectFile)];
    const files = new Set([...projectFiles, ...host.userFiles(machine)]);
    return [...files].filter((file) => existsSync(file)).map((file) => open(host, file, machine));
  });
}

function answersTo({ config: { host }, scope, name }: ConfiguredServer, wanted: string): boolean {
  return ['', `${host.id}:`, `${scope}:`, `${host.id}:${scope}:`].some((prefix) => prefix + name === wanted);
}

function notFound({ config, server }: Selector, found: FoundConfig[], servers: ConfiguredServer[]): UserError {
  const names = [...new Set(servers.map(({ name }) => name))];
  const place = config ?? "any host's config";
  const lines = [`There is no stdio server ${server === undefined ? '' : `named "${server}" `}in ${place}.`];
  if (names.length > 0) lines.push(`These are there: ${names.join(', ')}`);
  return new UserError([...lines, ...found.flatMap((each) => (each.config ? [] : each.problem))].join('\n'));
}

/** Where one host has a name twice, the entry that it uses. Between hosts, the user has to choose. */
export function selectServer(selector: Selector, machine: Machine): ValidServer {
  const found = findConfigs(machine, selector.config);
  const servers = found.flatMap(({ config }) => (config ? serversIn(config) : []));
  const matches = servers
    .filter((server) => selector.server === undefined || answersTo(server, selector.server))
    .toSorted((a, b) => PRECEDENCE.indexOf(a.scope) - PRECEDENCE.indexOf(b.scope));
  const [first] = matches;
  if (!first) throw notFound(selector, found, servers);
  if (matches.every(({ config, name }) => config.host === first.config.host && name === first.name)) {
    return requireValid(first);
  }
  const choices = matches.map(
    ({ config: { host, file }, name }) => `  ${host.id}:${name}  (${HOST_NAMES[host.id]}, ${file})`,
  );
  throw new UserError(['More than one server fits. Name one of these:', ...choices].join('\n'));
}
