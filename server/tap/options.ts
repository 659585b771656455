import { resolve } from 'node:path';
import { DEFAULT_TIMEOUT_MS } from '../core/capture/format.ts';
import { HOST_NAMES, isHostId } from '../core/capture/host-names.ts';
import { UserError } from '../core/user-error.ts';
import { type LaunchSpec, shellLaunch } from '../process/launch-spec.ts';
import type { TapArguments } from '../process/tap-arguments.ts';

/** A shorter value turns up in arguments by chance. */
const SHORTEST_CONCEALED = 8;

export interface TapOptions {
  spec: LaunchSpec;
  isShielded: boolean;
  out?: string;
  home?: string;
  timeoutMs: number;
  maxBytes?: number;
}

function positive(flag: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (!/^[1-9]\d*$/.test(text)) throw new UserError(`${flag} takes a whole number above 0, not "${text}".`);
  return Number(text);
}

function hostOf({ host, server, config }: TapArguments['options']): LaunchSpec['host'] {
  if (host === undefined && server === undefined) return undefined;
  const id = host ?? 'desktop';
  return { id, name: isHostId(id) ? HOST_NAMES[id] : id, server, config };
}

/** The host has already expanded its variables, so their values are found again and recorded by name. */
function asWritten({ command, args, env, configuredEnvNames }: LaunchSpec): LaunchSpec['asWritten'] {
  const variables = configuredEnvNames
    .map((name) => ({ name, value: env[name] ?? '' }))
    .filter(({ value }) => value.length >= SHORTEST_CONCEALED)
    .toSorted((a, b) => b.value.length - a.value.length);
  const conceal = (arg: string) =>
    variables.reduce((text, { name, value }) => text.replaceAll(value, `\${${name}}`), arg);
  return { command, args: args.map(conceal), values: [] };
}

export function tapOptions({ options, commandLine }: TapArguments): TapOptions {
  if (!commandLine[0]) throw new UserError('Name the server to run: stdioscope tap -- node server.js');
  const env = (options.env ?? []).flatMap((assignment): [string, string][] => {
    const [name = '', ...rest] = assignment.split('=');
    const value = rest.length > 0 ? rest.join('=') : process.env[name];
    return value === undefined ? [] : [[name, value]];
  });
  const spec = shellLaunch(commandLine, { cwd: resolve(options.cwd ?? ''), env: Object.fromEntries(env) });
  return {
    spec: { ...spec, host: hostOf(options), asWritten: asWritten(spec) },
    isShielded: options.shield,
    out: options.out,
    home: options.home,
    timeoutMs: positive('--timeout', options.timeout) ?? DEFAULT_TIMEOUT_MS,
    maxBytes: positive('--max-bytes', options['max-bytes']),
  };
}
