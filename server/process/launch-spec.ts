import type { CaptureHeader } from '../core/capture/header.ts';

/** Everything that decides how a server starts. It holds environment values, so it never leaves the backend. */
export interface LaunchSpec {
  command: string;
  args: string[];
  /** Absolute. */
  cwd: string;
  /** The child's whole environment. */
  env: Record<string, string>;
  /** The names in `env` that the user or a host's config set for this server. */
  configuredEnvNames: string[];
  host?: CaptureHeader['host'];
  /** The command as a config has it, before the values of variables were put in. It is what a capture records. */
  asWritten?: { command: string; args: string[]; values: string[] };
}

/** Their value is code that runs before the server's script, or in its place. */
export const PRELOAD_FLAG = /^(?:--import|--require|--loader|--preload|--eval|-[rec])$/;

export function shellEnvironment(): Record<string, string> {
  return Object.fromEntries(
    Object.entries(process.env).filter((entry): entry is [string, string] => entry[1] !== undefined),
  );
}

/** Windows spells it `Path`. */
export function pathOf(env: Record<string, string>): string | undefined {
  return env['PATH'] ?? Object.entries(env).find(([name]) => name.toUpperCase() === 'PATH')?.[1];
}

/** A launch as the user's terminal would do it. */
export function shellLaunch(
  [command = '', ...args]: readonly string[],
  { cwd = process.cwd(), env = {} }: { cwd?: string; env?: Record<string, string> } = {},
): LaunchSpec {
  const configuredEnvNames = Object.keys(env);
  // Windows ignores the case of a name, and of two spellings the child would get only one.
  const replaced = new Set(process.platform === 'win32' ? configuredEnvNames.map((name) => name.toUpperCase()) : []);
  const inherited = Object.entries(shellEnvironment()).filter(([name]) => !replaced.has(name.toUpperCase()));
  return { command, args, cwd, env: { ...Object.fromEntries(inherited), ...env }, configuredEnvNames };
}
