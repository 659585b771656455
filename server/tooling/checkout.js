// Plain JavaScript on Node's own modules, because it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, lstatSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const MODULES = join(ROOT, 'node_modules');
const DIST = join(ROOT, 'dist');
const BUILT_FROM = join(DIST, '.sources');

/** Installs and builds, each only if it is out of date. */
export function prepareCheckout({ rebuild = false } = {}) {
  // The tools need require() of ES modules, which came with exactly the versions in `engines`.
  if (!process.features.require_module)
    fail(`stdioscope needs Node 20.19, 22.12 or later. This is ${process.version}.`);

  if (needsInstall()) run('Installing dependencies', 'npm ci --include=dev --ignore-scripts --no-audit --no-fund');

  const sources = hashSources();
  if (!rebuild && existsSync(BUILT_FROM) && readFileSync(BUILT_FROM, 'utf8') === sources) return;
  rmSync(DIST, { recursive: true, force: true });
  run('Building', 'npm run --silent build:server && npm run --silent build:web');
  writeFileSync(BUILT_FROM, sources);
}

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(message);
  process.exit(1);
}

function needsInstall() {
  const installedLock = join(MODULES, '.package-lock.json');
  // `npm ci` would empty the folder that a link points to, and that belongs to another checkout.
  if (lstatSync(MODULES, { throwIfNoEntry: false })?.isSymbolicLink()) return false;
  if (!existsSync(installedLock)) return true;
  const installed = lockedPackages(installedLock);
  return Object.entries(lockedPackages(join(ROOT, 'package-lock.json'))).some(
    ([path, { version, optional }]) => path !== '' && !optional && installed[path]?.version !== version,
  );
}

/** @param {string} file */
function lockedPackages(file) {
  /** @type {unknown} */
  const lock = JSON.parse(readFileSync(file, 'utf8'));
  return /** @type {{ packages: Record<string, { version: string, optional?: boolean }> }} */ (lock).packages;
}

function hashSources() {
  const sources = ['server', 'web'].flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name)),
  );
  const hash = createHash('sha256');
  for (const name of ['package.json', 'package-lock.json', ...sources.toSorted()]) {
    const file = join(ROOT, name);
    if (!name.endsWith('.test.ts') && statSync(file).isFile()) hash.update(name).update(readFileSync(file));
  }
  return hash.digest('hex');
}

/**
 * Reports on stderr, since stdout belongs to the command that comes next. Windows finds npm only through a shell.
 *
 * @param {string} step
 * @param {string} commandLine
 */
function run(step, commandLine) {
  console.error(`${step}…`);
  const { status } = spawnSync(commandLine, {
    cwd: ROOT,
    shell: true,
    stdio: ['ignore', process.stderr, process.stderr],
    // The npm that called us passes its own settings down, and they are not meant for this folder.
    env: {
      ...process.env,
      NODE_ENV: 'production',
      npm_config_global: 'false',
      npm_config_location: 'project',
      npm_config_dry_run: 'false',
      npm_config_loglevel: 'error',
    },
  });
  if (status !== 0) fail(`${step} failed: ${commandLine}`);
}
