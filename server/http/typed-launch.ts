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
export function typedLaunch({ commandLine, cwd, env }: LaunchForm): LaunchSpec {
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
  return shellLaunch(words.slice(commandAt).map(expandHome), {
    cwd: resolve(expandHome(cwd.trim())),
    env: { ...env, ...Object.fromEntries(assigned) },
  });
}
