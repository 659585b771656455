import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { parse as parseJsonc } from 'jsonc-parser';
import { asObject, asString } from '../core/text/json.ts';
import { isWithin } from '../store/paths.ts';
import { mapLinkOf, readLinkedMap } from './source-map.ts';

const USUAL_OUT_FOLDERS = ['dist', 'build', 'out', 'lib'];

export interface Source {
  file: string;
  /** What it said when it was compiled, if the build kept that. */
  compiledText?: string;
}

/** How a project's sources map to what it builds. */
export interface Layout {
  outFolders: string[];
  sourceFolders: string[];
  /** An incremental build rewrites these, and leaves an output alone if it would not change. */
  buildRecords: string[];
}

function projectOf(file: string): string | undefined {
  const folder = dirname(file);
  if (folder === file) return undefined;
  // A build may put a `package.json` of its own into its output.
  const isOutput = USUAL_OUT_FOLDERS.some((name) => folder.endsWith(sep + name));
  const isProject = ['tsconfig.json', 'package.json', 'src'].some((name) => existsSync(join(folder, name)));
  return isProject && !isOutput ? folder : projectOf(folder);
}

export function layoutOf(entry: string): Layout {
  const project = projectOf(entry) ?? dirname(entry);
  const tsconfig = join(project, 'tsconfig.json');
  const config: unknown = existsSync(tsconfig) ? parseJsonc(readFileSync(tsconfig, 'utf8')) : undefined;
  const options = asObject(asObject(config)?.['compilerOptions']);
  const folders = (option: string, usual: string[]): string[] =>
    [asString(options?.[option]) ?? [], usual].flat().map((name) => resolve(project, name));
  const outFolders = folders('outDir', USUAL_OUT_FOLDERS).filter((folder) => isWithin(entry, folder));
  return {
    outFolders,
    sourceFolders: folders('rootDir', ['src', '.']),
    buildRecords: [project, ...outFolders].flatMap((folder) =>
      readdirSync(folder)
        .filter((name) => name.endsWith('.tsbuildinfo'))
        .map((name) => join(folder, name)),
    ),
  };
}

function fromMap(built: string, text: string): Source[] {
  const link = mapLinkOf(text);
  try {
    const map = link === undefined ? undefined : readLinkedMap(built, link);
    return (map?.resolvedSources ?? []).flatMap((source, index) => {
      const url = new URL(source, pathToFileURL(built));
      const compiledText = map?.sourcesContent?.[index] ?? undefined;
      return url.protocol === 'file:' ? [{ file: fileURLToPath(url), compiledText }] : [];
    });
  } catch {
    // A build may name a map that it did not ship.
    return [];
  }
}

function fromLayout(built: string, { outFolders, sourceFolders }: Layout): Source[] {
  const stems = outFolders.flatMap((out) => sourceFolders.map((folder) => join(folder, relative(out, built))));
  const candidates = [...stems, built].flatMap((stem) =>
    ['.$1ts', '.ts', '.tsx'].map((ending) => stem.replace(/\.([cm]?)js$/, ending)),
  );
  const file = candidates.find((candidate) => candidate !== built && existsSync(candidate));
  return file === undefined ? [] : [{ file }];
}

/** The files that a JavaScript file was compiled from: by its source map, or else by the project's layout. */
export function sourcesOf(built: string, text: string, layout: Layout): Source[] {
  const mapped = fromMap(built, text).filter(({ file }) => file !== built && existsSync(file));
  return mapped.length > 0 ? mapped : fromLayout(built, layout);
}
