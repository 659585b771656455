import { homedir } from 'node:os';
import { shellEnvironment } from '../process/launch-spec.ts';

export type Environment = Record<string, string>;

/** Everything about the user's computer that decides where configs are and how a host would launch. */
export interface Machine {
  platform: NodeJS.Platform;
  home: string;
  /** The project whose configs count. */
  cwd: string;
  env: Environment;
}

export function thisMachine(): Machine {
  return { platform: process.platform, home: homedir(), cwd: process.cwd(), env: shellEnvironment() };
}

/** The name by which `env` has a variable. Windows ignores the case of names. */
export function spelledIn(env: Environment, name: string, platform: NodeJS.Platform): string {
  if (platform !== 'win32') return name;
  return Object.keys(env).find((known) => known.toUpperCase() === name.toUpperCase()) ?? name;
}

export function variableOf({ env, platform }: Machine, name: string): string | undefined {
  const spelled = spelledIn(env, name, platform);
  return Object.hasOwn(env, spelled) ? env[spelled] : undefined;
}

/** `base` with `changes` laid over it, where `null` removes a variable. */
export function overlay(
  base: Environment,
  changes: Record<string, string | null>,
  platform: NodeJS.Platform,
): Environment {
  const env = { ...base };
  for (const [name, value] of Object.entries(changes)) {
    delete env[spelledIn(env, name, platform)];
    if (value !== null) env[name] = value;
  }
  return env;
}
