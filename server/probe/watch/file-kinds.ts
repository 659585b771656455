import { basename, sep } from 'node:path';

export const MANIFEST =
  /^(?:package\.json|deno\.jsonc?|pyproject\.toml|setup\.py|requirements\.txt|go\.mod|Cargo\.toml|pom\.xml|build\.gradle(?:\.kts)?|pubspec\.yaml|Gemfile|composer\.json|Package\.swift|mix\.exs|.+\.[cf]sproj)$/;
const SETTINGS = /^(?:\.env(?:\..+)?|tsconfig.*\.json|Makefile|Dockerfile)$/;
const COMPILED = /(?<!\.d)\.(?:[cm]?ts|[jt]sx|go|rs|cs|fs|java|kts?|scala|swift|dart|zig|hs|c|cc|cpp|h|hpp)$/i;
const RUNNABLE = /\.(?:[cm]?js|py|rb|php|exs?|lua|pl|r|jl|clj|sh|ps1|cmd|bat|jar|dll|wasm)$/i;
const DATA = /\.(?:jsonc?|ya?ml|toml|ini|xml|properties)$/i;
const DEPENDENCIES = new Set([
  'node_modules',
  '__pycache__',
  'venv',
  'site-packages',
  'vendor',
  'target',
  'obj',
  'coverage',
]);
const OUTPUTS = new Set(['dist', 'build', 'out', 'generated']);

export const isCode = (path: string): boolean => COMPILED.test(path) || RUNNABLE.test(path);

/** Whether saving it can change nothing until a build has run. */
export const needsBuild = (path: string): boolean => COMPILED.test(path);

/** `source` is written by people. `data` may be, but servers keep their state in such files too. */
export function kindOf(path: string): 'source' | 'data' | undefined {
  const name = basename(path);
  if (SETTINGS.test(name) || MANIFEST.test(name)) return 'source';
  // Editors keep their locks and drafts in hidden files.
  if (name.startsWith('.')) return undefined;
  if (isCode(name)) return 'source';
  return DATA.test(name) ? 'data' : undefined;
}

export const isSkippedFolder = (name: string): boolean => name.startsWith('.') || DEPENDENCIES.has(name);

export const isInOutputFolder = (relativePath: string): boolean =>
  relativePath.split(sep).some((name) => OUTPUTS.has(name));
