import { readFileSync } from 'node:fs';
import { delimiter, parse, resolve } from 'node:path';
import { parse as parseEnvFile } from 'dotenv';
import type { CaptureHeader } from '../core/capture/header.ts';
import { HOST_NAMES, readsCwd } from '../core/capture/host-names.ts';
import { messageOf, UserError } from '../core/user-error.ts';
import { isFromHost } from '../core/wire/hosts.ts';
import { type LaunchSpec, pathOf, shellLaunch } from '../process/launch-spec.ts';
import { HOSTS } from './catalog.ts';
import type { Config, ValidServer } from './config.ts';
import { type Selector, selectServer } from './discover.ts';
import { expand, type Expansion, type Field } from './expansion.ts';
import { pickVariables } from './inheritance.ts';
import { type Environment, type Machine, overlay, thisMachine } from './machine.ts';

/** What the user adds to a config: `--env`, and the answers to its `${input:ID}` prompts. */
export interface Additions {
  env?: Environment;
  inputs?: Record<string, string>;
}

export function defaultFolder({ host, project }: Pick<Config, 'host' | 'project'>, { home }: Machine): string {
  return { root: parse(home).root, home, project }[host.folder];
}

function readEnvFile(file: string): Environment {
  try {
    return parseEnvFile(readFileSync(file));
  } catch (error) {
    throw new UserError(`The entry's envFile cannot be read, so its host does not start it: ${messageOf(error)}`);
  }
}

/** The variables that an entry sets, or removes with `null`. */
function configuredVariables(
  { config: { host, project }, entry }: ValidServer,
  fill: (text: string, field: Field) => Expansion,
  given: Environment,
  machine: Machine,
): Record<string, string | null> {
  const envFile = host.reads.includes('envFile') ? entry.envFile : undefined;
  const written = Object.entries(entry.env)
    .filter(([name]) => !Object.hasOwn(given, name))
    .map(([name, value]) => [name, value === null ? null : fill(String(value), 'env').value] as const);
  return {
    ...(host.reads.includes('env_vars') && pickVariables(machine, entry.env_vars)),
    ...(envFile && readEnvFile(resolve(project, fill(envFile, 'cwd').value))),
    ...Object.fromEntries(written),
  };
}

/** The launch that a server's host would make. A tap in the entry is left out: we record the run ourselves. */
export function launchOf(server: ValidServer, additions: Additions, machine: Machine): LaunchSpec {
  const { config, entry } = server;
  const { host, project } = config;
  const { env: given = {}, inputs = {} } = additions;
  const fill = (text: string, field: Field) => expand(text, host.placeholders, { machine, project, field, inputs });

  const inherited = host.inherit({ ...machine, cwd: project });
  const configured = configuredVariables(server, fill, given, machine);
  if (host.appendsPath && configured['PATH']) {
    configured['PATH'] = [pathOf(inherited) ?? [], configured['PATH']].flat().join(delimiter);
  }
  const changes = { ...configured, ...given };

  const command = fill(entry.command, 'command');
  const args = entry.args.map((arg) => fill(arg, 'args'));
  const cwd = readsCwd(host.id) ? entry.cwd : undefined;
  return {
    command: command.value,
    args: args.map(({ value }) => value),
    cwd: resolve(defaultFolder(config, machine), fill(cwd ?? '', 'cwd').value),
    env: overlay(inherited, changes, machine.platform),
    configuredEnvNames: Object.keys(changes).filter((name) => changes[name] !== null),
    host: { id: host.id, name: HOST_NAMES[host.id], server: server.name, config: config.file },
    asWritten: {
      command: command.shown,
      args: args.map(({ shown }) => shown),
      values: [command, ...args].flatMap(({ privateValues }) => privateValues),
    },
  };
}

export function launchFromConfig(options: Selector & Additions, machine = thisMachine()): LaunchSpec {
  return launchOf(selectServer(options, machine), options, machine);
}

/** The variables that a launch sets itself, whoever starts it. */
export function configuredPart(spec: LaunchSpec): Environment {
  return Object.fromEntries(Object.entries(spec.env).filter(([name]) => spec.configuredEnvNames.includes(name)));
}

/** The same command as a desktop app would start it. A launch that came from a host is left as it is. */
export function asHost(spec: LaunchSpec, machine = thisMachine()): LaunchSpec {
  if (spec.host) return spec;
  const host = HOSTS.desktop;
  return {
    ...spec,
    cwd: defaultFolder({ host, project: spec.cwd }, machine),
    env: overlay(host.inherit(machine), configuredPart(spec), machine.platform),
    host: { id: host.id, name: HOST_NAMES[host.id] },
  };
}

/** What the user typed for a launch: `--env` and `--cwd`. */
export interface TypedSettings {
  env?: Environment;
  cwd?: string;
}

/** The same command as this shell would start it. The shell's values beat a config's, and typed ones beat both. */
export function asShell(spec: LaunchSpec, typed: TypedSettings = {}, machine = thisMachine()): LaunchSpec {
  const env = overlay(configuredPart(spec), { ...machine.env, ...typed.env }, machine.platform);
  return { ...spec, cwd: resolve(machine.cwd, typed.cwd ?? ''), env, host: undefined };
}

/** A launch with only the variables that a capture names, and its `PATH`. The values come from this shell. */
export function asRecorded(spec: LaunchSpec, header: CaptureHeader, machine = thisMachine()): LaunchSpec {
  const { envNames, path, host } = header;
  const inherited = overlay(pickVariables(machine, envNames), { PATH: path ?? null }, machine.platform);
  return { ...spec, host, env: overlay(inherited, configuredPart(spec), machine.platform) };
}

/** A tap records `${NAME}` where an argument held the value of a configured variable. */
function recordedCommand(header: CaptureHeader, env: Environment | undefined): LaunchSpec {
  const { command, args, origin, configuredEnvNames } = header;
  const spec = shellLaunch([command, ...args], { env });
  if (origin !== 'tap') return spec;
  const fill = (arg: string) =>
    configuredEnvNames.reduce((text, name) => text.replaceAll(`\${${name}}`, (same) => spec.env[name] ?? same), arg);
  const values = configuredEnvNames.flatMap((name) => spec.env[name] ?? []);
  return { ...spec, args: args.map(fill), asWritten: { command, args, values } };
}

/** The nearest launch to a recorded one. A capture holds no values, so those of its config are read again. */
export function launchFromHeader(
  header: CaptureHeader,
  additions: Additions = {},
  machine = thisMachine(),
): LaunchSpec {
  const { host, cwd } = header;
  const spec =
    host?.config === undefined
      ? recordedCommand(header, additions.env)
      : launchFromConfig({ config: host.config, server: host.server, ...additions }, { ...machine, cwd });
  return { ...(isFromHost(header) ? asRecorded(spec, header, machine) : spec), cwd };
}
