import { existsSync } from 'node:fs';
import { listedUpTo } from '../../core/report/listed-up-to.ts';
import { listed } from '../../core/report/wording.ts';
import { UserError } from '../../core/user-error.ts';
import { Blanks } from '../../probe/replay/blanks.ts';
import type { Script } from '../../probe/replay/script.ts';
import { type LaunchSpec, shellLaunch } from '../../process/launch-spec.ts';
import type { FollowedCapture } from '../../store/followed-capture.ts';
import { isOwnCapture } from '../../store/own-capture.ts';
import type { ConsentOptions } from '../options/consent.ts';
import { applyLaunchOptions, launchSpecOf } from '../options/launch.ts';
import { askForValue, canAsk } from '../terminal/ask.ts';
import { tell } from '../terminal/tell.ts';
import { confirmCommand } from './confirm-command.ts';

const MAX_NAMED = 20;

async function askForBlanks(blanks: Blanks, { allowMissing }: ConsentOptions): Promise<void> {
  const { missing, unused } = blanks;
  if (unused.length > 0) {
    const known = missing.map(({ name }) => name);
    const hint = known.length > 0 ? ` It needs ${listedUpTo(MAX_NAMED, known)}.` : '';
    throw new UserError(`This replay needs no value named ${listed(unused)}.${hint}`);
  }
  if (missing.length === 0) return;
  const lines = missing.slice(0, MAX_NAMED).map(({ name, where }) => `  ${name}: ${where}`);
  if (missing.length > MAX_NAMED) lines.push(`  and ${missing.length - MAX_NAMED} more`);
  if (allowMissing) return tell('These were removed by an export, and are sent as placeholders:', ...lines);
  if (!canAsk() || missing.length > MAX_NAMED) {
    const advice = 'Give each with --value NAME=VALUE, or send the placeholders with --allow-missing.';
    throw new UserError(['An export removed values that this replay would send:', ...lines, advice].join('\n'));
  }
  tell('An export removed these values. An empty answer sends the placeholder.');
  for (const { name, where } of missing) {
    const value = await askForValue(`${name} (${where})`);
    if (value !== '') blanks.give({ [name]: value });
  }
}

/** A foreign capture chooses only what is shown: not the variables, nor the PATH that finds its command. */
function foreignLaunch({ analysis: { header } }: FollowedCapture, blanks: Blanks, options: ConsentOptions): LaunchSpec {
  const cwd = options.cwd === undefined && existsSync(header.cwd) ? header.cwd : process.cwd();
  return shellLaunch(blanks.fillWords([header.command, ...header.args], 'the command'), { cwd, env: options.env });
}

/** The user's own command may find a variable by itself, in a `.env` file. The recorded one is known to need it. */
async function withVariables(spec: LaunchSpec, names: string[], isRequired: boolean): Promise<LaunchSpec> {
  const missing = names.filter((name) => spec.env[name] === undefined);
  const given: Record<string, string> = {};
  const lack = `The recorded server was given ${listed(missing)}, which ${missing.length === 1 ? 'is' : 'are'} not set here.`;
  if (missing.length > 0 && canAsk()) {
    tell(`${lack} An empty answer leaves it unset.`);
    for (const name of missing) {
      const value = await askForValue(name, { isSecret: true });
      if (value !== '') given[name] = value;
    }
  } else if (missing.length > 0) {
    const advice = `${lack} Give a value with --env ${missing[0]}=VALUE`;
    if (isRequired) throw new UserError(`${advice}, or go on without with --allow-missing.`);
    tell(`${advice}.`);
  }
  const env = { ...spec.env, ...given };
  // Whatever the recording names stays secret in an export of the replay too.
  return {
    ...spec,
    env,
    configuredEnvNames: [...new Set([...spec.configuredEnvNames, ...names.filter((name) => name in env)])],
  };
}

/** Gets from the user whatever a saved capture needs to run again: a command or a yes, removed values, variables. */
export async function prepareReplay(
  followed: FollowedCapture,
  script: Script,
  commandLine: string[],
  options: ConsentOptions,
): Promise<{ spec: LaunchSpec; script: Script }> {
  const { header } = followed.analysis;
  const chosen = await launchSpecOf(commandLine, options);
  if (!chosen && header.command === '') throw new UserError('This capture names no command. Give yours after --.');
  const isForeign = !chosen && !isOwnCapture(followed);

  const blanks = new Blanks(header);
  blanks.give(options.value ?? {});
  if (isForeign) {
    // This also notes the blanks in the command.
    const shown = await applyLaunchOptions(foreignLaunch(followed, blanks, options), options);
    if (!options.yes) await confirmCommand(shown);
  }
  blanks.fillScript(script);
  await askForBlanks(blanks, options);

  const recorded = async () =>
    isForeign
      ? foreignLaunch(followed, blanks, options)
      : (await import('../../hosts/launch.ts')).launchFromHeader(header, { env: options.env, inputs: options.input });
  const spec = chosen ?? (await applyLaunchOptions(await recorded(), options));
  const comesFromConfig = spec.host?.config !== undefined;
  const names = comesFromConfig ? [] : header.configuredEnvNames;
  const wanted = options.allowMissing ? names.filter((name) => name in spec.env) : names;
  return { spec: await withVariables(spec, wanted, !chosen), script: blanks.fillScript(script) };
}
