import { type Environment, type Machine, overlay, variableOf } from './machine.ts';

/** The part of its own environment that a host hands to every server. */
export type Inheritance = (machine: Machine) => Environment;

const SDK_POSIX = 'HOME LOGNAME PATH SHELL TERM USER'.split(' ');
const SDK_WINDOWS = [
  ...'APPDATA HOMEDRIVE HOMEPATH LOCALAPPDATA PATH PROCESSOR_ARCHITECTURE PROGRAMFILES'.split(' '),
  ...'SYSTEMDRIVE SYSTEMROOT TEMP USERNAME USERPROFILE'.split(' '),
];
const CODEX_POSIX = 'HOME LOGNAME PATH SHELL USER LANG LC_ALL TERM TMPDIR TZ __CF_USER_TEXT_ENCODING'.split(' ');
const CODEX_WINDOWS = 'PATH PATHEXT USERNAME USERDOMAIN USERPROFILE TEMP TMP'.split(' ');
const GEMINI_WITHHELD = /TOKEN|SECRET|PASSWORD|PASSWD|KEY|AUTH|CREDENTIAL|CREDS|PRIVATE|CERT|^DATABASE_URL$/i;

const MACOS_DESKTOP_PATH = '/usr/local/bin:/opt/homebrew/bin:/usr/bin:/bin:/usr/sbin:/sbin';
const LINUX_DESKTOP_PATH = '/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin';

export function pickVariables(machine: Machine, names: readonly string[]): Environment {
  return Object.fromEntries(
    names.flatMap((name) => {
      const value = variableOf(machine, name);
      return value === undefined ? [] : [[name, value]];
    }),
  );
}

export const everything: Inheritance = ({ env }) => env;

/** The SDK's short list, in an app that no shell profile has run for. On Windows, apps and terminals share a PATH. */
export const desktopList: Inheritance = (machine) => {
  if (machine.platform === 'win32') return pickVariables(machine, SDK_WINDOWS);
  const PATH = machine.platform === 'darwin' ? MACOS_DESKTOP_PATH : LINUX_DESKTOP_PATH;
  return { ...pickVariables(machine, SDK_POSIX), PATH };
};

export const codexList: Inheritance = (machine) =>
  pickVariables(machine, machine.platform === 'win32' ? CODEX_WINDOWS : CODEX_POSIX);

export const claudeCodeList: Inheritance = (machine) => {
  const isRestricted = variableOf(machine, 'CLAUDE_CODE_MCP_ALLOWLIST_ENV') === '1';
  const env = isRestricted
    ? pickVariables(machine, machine.platform === 'win32' ? SDK_WINDOWS : SDK_POSIX)
    : machine.env;
  return overlay(env, { CLAUDE_PROJECT_DIR: machine.cwd }, machine.platform);
};

export const allButSecrets: Inheritance = ({ env }) => ({
  ...Object.fromEntries(Object.entries(env).filter(([name]) => !GEMINI_WITHHELD.test(name))),
  GEMINI_CLI: '1',
});
