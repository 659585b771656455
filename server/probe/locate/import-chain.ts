import { existsSync, realpathSync } from 'node:fs';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { parse } from 'es-module-lexer/js';
import { resolve } from 'import-meta-resolve';
import { linesOf, readSource } from './source-file.ts';
import type { StackFrame } from './trace.ts';

const MAX_MODULES = 2000;

/** The file behind an import, also as a TypeScript loader would find it. */
function resolveImport(specifier: string, importer: string): string | undefined {
  try {
    const file = fileURLToPath(resolve(specifier, pathToFileURL(importer).href));
    const spellings = [file.replace(/(?<=\.[cm]?)js$/, 'ts'), `${file}.ts`, `${file}/index.ts`];
    const found = [...(/\.[cm]?ts$/.test(importer) ? spellings : []), file].find((path) => existsSync(path));
    return found && realpathSync(found);
  } catch {
    // A built-in module, or an alias that only a loader knows.
    return undefined;
  }
}

function staticImports(text: string): { specifier: string; start: number }[] {
  try {
    const imports = parse(text)[0].filter(({ d, ss }) => d === -1 && !text.startsWith('import type ', ss));
    return imports.flatMap(({ n, ss }) => (n === undefined ? [] : { specifier: n, start: ss }));
  } catch {
    // It is not a module.
    return [];
  }
}

/**
 * The import statements by which `entry` first reaches `target`, innermost first. Code that runs because of
 * `import 'dotenv/config'` has no frame of its importer on the stack, so this stands in for the rest of the stack.
 */
export function importChain(entry: string, target: string): StackFrame[] {
  const visited = new Set<string>();

  const search = (file: string | undefined): StackFrame[] | undefined => {
    if (file === target) return [];
    if (file === undefined || visited.has(file) || visited.size >= MAX_MODULES) return undefined;
    visited.add(file);
    const text = readSource(file) ?? '';
    for (const { specifier, start } of staticImports(text)) {
      const chain = search(resolveImport(specifier, file));
      if (chain === undefined) continue;
      const lines = linesOf(text.slice(0, start));
      return [...chain, { file, line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 }];
    }
    return undefined;
  };

  return search(entry) ?? [];
}
