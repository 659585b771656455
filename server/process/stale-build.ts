import { realpathSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import type { EventOf } from '../core/capture/events.ts';
import { layoutOf, type Source, sourcesOf } from './built-from.ts';
import { type LaunchSpec, PRELOAD_FLAG } from './launch-spec.ts';

/** A clone, a copy or an archive writes the files in any order within about this time. */
const SAME_MOMENT_MS = 2000;
const MAX_FILES = 500;
const MAX_FILE_BYTES = 20e6;
const JAVASCRIPT = /\.[cm]?js$/;
const INSTALLED = /[\\/]node_modules[\\/]/;
const RELATIVE_IMPORT = /\b(?:from|import|require)\s*\(?\s*["'](\.\.?\/[^"'\n]+)["']/g;

function ownScript(path: string): string | undefined {
  const stats = JAVASCRIPT.test(path) ? statSync(path, { throwIfNoEntry: false }) : undefined;
  const file = stats?.isFile() && stats.size <= MAX_FILE_BYTES ? realpathSync(path) : undefined;
  return file === undefined || INSTALLED.test(file) ? undefined : file;
}

function entryOf({ command, args, cwd }: LaunchSpec): string | undefined {
  const words = [command, ...args].filter((_, index, all) => !PRELOAD_FLAG.test(all[index - 1] ?? ''));
  const word = words.find((candidate) => JAVASCRIPT.test(candidate) && !candidate.startsWith('-'));
  return word && ownScript(resolve(cwd, word));
}

function importsOf(file: string, text: string): string[] {
  return [...text.matchAll(RELATIVE_IMPORT)].flatMap(([, specifier = '']) => {
    const path = resolve(dirname(file), specifier);
    return ownScript(path) ?? ownScript(`${path}.js`) ?? ownScript(resolve(path, 'index.js')) ?? [];
  });
}

const plain = (text: string): string => text.replaceAll(/^\ufeff|\r/g, '');

async function hasChanged({ file, compiledText }: Source, behindMs: number): Promise<boolean> {
  if (behindMs <= 0 || INSTALLED.test(file)) return false;
  if (compiledText === undefined) return behindMs > SAME_MOMENT_MS;
  return plain(await readFile(file, 'utf8')) !== plain(compiledText);
}

/** The first file that the launch would load whose source was edited after it was built. */
export async function findStaleBuild(spec: LaunchSpec): Promise<EventOf<'stale-build'> | undefined> {
  const entry = entryOf(spec);
  if (!entry) return undefined;
  const layout = layoutOf(entry);
  const lastBuildMs = Math.max(0, ...layout.buildRecords.map((record) => statSync(record).mtimeMs));
  const loaded = new Set([entry]);
  for (const built of loaded) {
    const text = await readFile(built, 'utf8');
    const builtMs = Math.max(lastBuildMs, statSync(built).mtimeMs);
    for (const source of sourcesOf(built, text, layout)) {
      const behindMs = Math.round(statSync(source.file).mtimeMs - builtMs);
      if (await hasChanged(source, behindMs)) return { event: 'stale-build', built, source: source.file, behindMs };
    }
    if (loaded.size < MAX_FILES) for (const file of importsOf(built, text)) loaded.add(file);
  }
  return undefined;
}
