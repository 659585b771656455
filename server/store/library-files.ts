import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { capturesFolder, dataFolder } from './data-folder.ts';
import { sideFileOf } from './side-file.ts';

/** A capture's id is its file's name, which is safe in a URL and leads out of no folder. */
const ID = /^\w[\w.-]*$/;
const ENDING = '.jsonl';
const IMPORTED = 'imported-';

const nameFileOf = (file: string): string => `${file}.name`;
const filesOf = (file: string): string[] => [sideFileOf(file), nameFileOf(file), file];

/** Other people's captures are kept apart, so that nothing takes them for our own. */
export const importsFolder = (): string => join(dataFolder(), 'imports');

export const isImported = (file: string): boolean => dirname(file) === importsFolder();

/** Undefined for a file that is not in the library. */
export function libraryIdOf(file: string): string | undefined {
  const id = (isImported(file) ? IMPORTED : '') + basename(file, ENDING);
  return libraryFileOf(id) === file ? id : undefined;
}

export function libraryFileOf(id: string): string | undefined {
  if (!ID.test(id)) return undefined;
  return id.startsWith(IMPORTED)
    ? join(importsFolder(), id.slice(IMPORTED.length) + ENDING)
    : join(capturesFolder(), id + ENDING);
}

export interface LibraryFile {
  id: string;
  file: string;
  /** With its side files. */
  sizeBytes: number;
  modifiedMs: number;
  name: string | undefined;
}

const statOf = (file: string) => statSync(file, { throwIfNoEntry: false });

export function libraryFiles(): LibraryFile[] {
  return [capturesFolder(), importsFolder()].filter(existsSync).flatMap((folder) => {
    const present = new Set(readdirSync(folder).map((name) => join(folder, name)));
    return [...present].flatMap((file) => {
      const id = libraryIdOf(file);
      const stats = id === undefined ? undefined : statOf(file);
      if (id === undefined || !stats?.isFile()) return [];
      const sideFiles = filesOf(file).filter((other) => other !== file && present.has(other));
      return {
        id,
        file,
        sizeBytes: sideFiles.reduce((size, other) => size + (statOf(other)?.size ?? 0), stats.size),
        modifiedMs: stats.mtimeMs,
        name: present.has(nameFileOf(file)) ? readName(file) : undefined,
      };
    });
  });
}

export function readName(file: string): string | undefined {
  try {
    return readFileSync(nameFileOf(file), 'utf8').trim() || undefined;
  } catch {
    return undefined;
  }
}

/** An empty name removes it. */
export function writeName(file: string, name: string): void {
  if (name === '') rmSync(nameFileOf(file), { force: true });
  else writeFileSync(nameFileOf(file), name, { mode: 0o600 });
}

export function deleteCapture(file: string): void {
  for (const part of filesOf(file)) rmSync(part, { force: true });
}
