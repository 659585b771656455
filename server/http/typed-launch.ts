import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { splitCommand } from '../core/text/command-line.ts';
import { UserError } from '../core/user-error.ts';
import type { LaunchForm } from '../core/wire/launch.ts';
import { type LaunchSpec, shellLaunch } from '../process/launch-spec.ts';

const ASSIGNMENT = /^([A-Z_]\w*)=(.*)$/is;
const SHELL_OPERATOR = /^(?:&&?|\|\|?|;|<|\d?>>?|2>&1)$/;

const expandHome = (word: string): string => word.replace(/^~(?=$|[\\/])/, () => homedir());

/** No shell runs the command, so the two habits that need none, `~` and a leading `NAME=value`, are honoured here. */
function readForm({ commandLine, cwd, env }: LaunchForm) {
  const words = splitCommand(commandLine, process.platform);
  const commandAt = words.findIndex((word) => !ASSIGNMENT.test(word));
  if (commandAt === -1) throw new UserError('Type the command that starts the server, such as `node build/index.js`.');

  const operator = words.find((word) => SHELL_OPERATOR.test(word) && commandLine.includes(` ${word} `));
  if (operator !== undefined) {
    throw new UserError(
      `\`${operator}\` needs a shell, and hosts start a server without one. Type one command, and set its folder beside it.`,
    );
  }
  const assigned = words.slice(0, commandAt).map((word): [string, string] => {
    const [, name = '', value = ''] = ASSIGNMENT.exec(word) ?? [];
    return [name, value];
  });
  return {
    words: words.slice(commandAt).map(expandHome),
    cwd: resolve(expandHome(cwd.trim())),
    env: { ...env, ...Object.fromEntries(assigned) },
  };
}

export function typedLaunch(form: LaunchForm): LaunchSpec {
  const { words, ...options } = readForm(form);
  return shellLaunch(words, options);
}

export function withVariables(spec: LaunchSpec, env: Record<string, string>): LaunchSpec {
  const configuredEnvNames = [...new Set([...spec.configuredEnvNames, ...Object.keys(env)])];
  return { ...spec, env: { ...spec.env, ...env }, configuredEnvNames };
}

/** Another command in the environment of an earlier launch. It is no longer the one in any host's config. */
export function editedLaunch({ env: earlier, configuredEnvNames, host }: LaunchSpec, form: LaunchForm): LaunchSpec {
  const { words, cwd, env } = readForm(form);
  const spec = { ...shellLaunch(words, { cwd }), env: earlier, configuredEnvNames };
  return withVariables({ ...spec, host: host && { id: host.id, name: host.name } }, env);
}
