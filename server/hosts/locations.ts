import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { type Machine, variableOf } from './machine.ts';

/** Where desktop apps keep their settings. */
function appSettings(machine: Machine): string {
  const { platform, home } = machine;
  if (platform === 'darwin') return join(home, 'Library', 'Application Support');
  if (platform === 'win32') return variableOf(machine, 'APPDATA') || join(home, 'AppData', 'Roaming');
  return variableOf(machine, 'XDG_CONFIG_HOME') || join(home, '.config');
}

function foldersIn(parent: string, prefix = ''): string[] {
  const names = existsSync(parent) ? readdirSync(parent) : [];
  return names.filter((name) => name.startsWith(prefix)).map((name) => join(parent, name));
}

/** The copies that Microsoft Store (MSIX) installs read come first. */
export function claudeDesktopFiles(machine: Machine): string[] {
  const local = variableOf(machine, 'LOCALAPPDATA') || join(machine.home, 'AppData', 'Local');
  const packages = machine.platform === 'win32' ? foldersIn(join(local, 'Packages'), 'Claude_') : [];
  return [...packages.map((folder) => join(folder, 'LocalCache', 'Roaming')), appSettings(machine)].map((folder) =>
    join(folder, 'Claude', 'claude_desktop_config.json'),
  );
}

export function claudeCodeFiles(machine: Machine): string[] {
  return [join(variableOf(machine, 'CLAUDE_CONFIG_DIR') || machine.home, '.claude.json')];
}

export function vsCodeFiles(machine: Machine): string[] {
  const user = join(appSettings(machine), 'Code', 'User');
  return [user, ...foldersIn(join(user, 'profiles'))].map((folder) => join(folder, 'mcp.json'));
}

export function zedFiles(machine: Machine): string[] {
  if (machine.platform === 'darwin') return [join(machine.home, '.config', 'zed', 'settings.json')];
  return [join(appSettings(machine), machine.platform === 'win32' ? 'Zed' : 'zed', 'settings.json')];
}

export function codexFiles(machine: Machine): string[] {
  return [join(variableOf(machine, 'CODEX_HOME') || join(machine.home, '.codex'), 'config.toml')];
}

function geminiSystemFolder({ platform }: Machine): string {
  if (platform === 'darwin') return '/Library/Application Support/GeminiCli';
  return platform === 'win32' ? 'C:\\ProgramData\\gemini-cli' : '/etc/gemini-cli';
}

export function geminiFiles(machine: Machine): string[] {
  return [join(machine.home, '.gemini'), geminiSystemFolder(machine)].map((folder) => join(folder, 'settings.json'));
}
