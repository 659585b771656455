import { readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, resolve } from 'node:path';
import { UserError } from '../../core/user-error.ts';
import { type LaunchSpec, PRELOAD_FLAG } from '../../process/launch-spec.ts';
import { isWithin, statOf } from '../../store/paths.ts';
import { isCode, MANIFEST } from './file-kinds.ts';

/** Flags of uv, npm, pnpm, dotnet and cargo whose value is the server's project. */
const PROJECT_FLAG = /^(?:--directory|--project|--prefix|--dir|--manifest-path|-C)(?:=(.+))?$/;
const RUNTIME =
  /(?:^|[\\/])(?:node|npx|npm|pnpm|yarn|bunx?|deno|tsx|uvx?|python[\d.]*|py|dotnet|java|go|cargo|ruby|php|dart|docker|(?:ba|z)?sh|env)(?:\.\w+)?$/i;

/** Where a server's own files are. */
export interface Project {
  folders: string[];
  /** The script or program that the command starts, if it names one. */
  entry: string | undefined;
  /** Files that count whatever their kind: the entry, and those that the user named. */
  files: string[];
}

/** A home folder, or one above it, holds far more than a server. */
const isTooWide = (folder: string): boolean => dirname(folder) === folder || isWithin(homedir(), folder);

function hasManifest(folder: string): boolean {
  try {
    return readdirSync(folder).some((name) => MANIFEST.test(name));
  } catch {
    return false;
  }
}

function projectAround(start: string): string | undefined {
  for (let folder = start; !isTooWide(folder); folder = dirname(folder)) if (hasManifest(folder)) return folder;
  return undefined;
}

function namedFolder({ args, cwd }: LaunchSpec): string | undefined {
  for (const [index, arg] of args.entries()) {
    const flag = PROJECT_FLAG.exec(arg);
    const path = flag && resolve(cwd, flag[1] ?? args[index + 1] ?? '');
    const stats = path ? statOf(path) : undefined;
    if (path && stats) return stats.isDirectory() ? path : dirname(path);
  }
  return undefined;
}

/** A script need not exist yet, as the first build may make it. */
function entryOf({ command, args }: LaunchSpec, folder: string): string | undefined {
  const isOwnProgram = /[\\/]/.test(command) && !RUNTIME.test(command);
  const words = isOwnProgram
    ? [command]
    : args.filter((arg, at) => !arg.startsWith('-') && !PRELOAD_FLAG.test(args[at - 1] ?? ''));
  const paths = words.map((word) => resolve(folder, word));
  if (isOwnProgram) return paths[0];
  const scripts = paths.filter((path) => isCode(path));
  return scripts.find((path) => statOf(path)?.isFile()) ?? scripts[0];
}

/** The folders to watch for a launch: the project around its script, or else those that the user chose. */
export function projectOf(spec: LaunchSpec, chosen: readonly string[] = []): Project {
  const base = namedFolder(spec) ?? spec.cwd;
  const entry = entryOf(spec, base);
  const files = entry === undefined ? [] : [entry];
  const folders: string[] = [];
  for (const path of chosen.map((given) => resolve(given))) {
    const stats = statOf(path);
    if (!stats) throw new UserError(`Cannot watch ${path}: there is no such file or folder.`);
    (stats.isDirectory() ? folders : files).push(path);
  }
  if (chosen.length > 0) return { folders, entry, files };

  const start = entry === undefined ? base : dirname(entry);
  const nearest = isWithin(start, base) && !isTooWide(base) ? base : start;
  const folder = projectAround(start) ?? nearest;
  if (!isTooWide(folder) && statOf(folder)) return { folders: [folder], entry, files };
  if (entry !== undefined && statOf(dirname(entry))) return { folders: [], entry, files };
  throw new UserError(
    `Cannot tell where the server's files are: its command names no script, and ${folder} is no project. Start it in its own folder, or name that with --watch-path.`,
  );
}

/** Where a build runs: where the server does, unless a host starts that far from its project. */
export function buildFolderOf(spec: LaunchSpec): string {
  if (!isTooWide(spec.cwd)) return spec.cwd;
  const base = namedFolder(spec) ?? spec.cwd;
  const entry = entryOf(spec, base);
  return projectAround(entry === undefined ? base : dirname(entry)) ?? process.cwd();
}
