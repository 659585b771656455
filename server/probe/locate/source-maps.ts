import { readFileSync, statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { AnyMap, originalPositionFor, sourceContentFor, type TraceMap } from '@jridgewell/trace-mapping';
import { mapLinkOf, readLinkedMap } from '../../process/source-map.ts';
import { linesOf, readSource } from './source-file.ts';
import type { StackFrame } from './trace.ts';

export interface Place {
  file: string;
  line: number;
  column?: number;
  /** The whole file, when it can be had. */
  text?: string;
}

/** Whether the source still says what was compiled. After an edit with no rebuild, the map points at the wrong line. */
function isCurrent(source: Place, compiledFrom: string | null, built: Place): boolean {
  const lineOf = (text = '', { line }: Place): string => linesOf(text)[line - 1]?.trim() ?? '';
  if (compiledFrom !== null) return lineOf(compiledFrom, source) === lineOf(source.text, source);
  if (statSync(source.file).mtimeMs <= statSync(built.file).mtimeMs) return true;
  // A checkout or a copy also leaves the source newer. Then the name that is called is still where the map says.
  const [builtName, sourceName] = [built, source].map(
    ({ text = '', line, column = 1 }) => /^[\w$]*/.exec(linesOf(text)[line - 1]?.slice(column - 1) ?? '')?.[0],
  );
  return builtName !== '' && builtName === sourceName;
}

function originalPosition(map: TraceMap, { line, column = 1 }: Place) {
  const found = originalPositionFor(map, { line, column: column - 1 });
  return found.source === null ? undefined : { source: found.source, line: found.line, column: found.column + 1 };
}

function followMap(map: TraceMap, built: Place): Place | undefined {
  const position = originalPosition(map, built);
  if (position === undefined) return undefined;
  const { source, line, column } = position;
  const file = fileURLToPath(source);
  const compiledFrom = sourceContentFor(map, source);
  const place = { file, line, column, text: readSource(file) };
  if (place.text === undefined) return compiledFrom === null ? undefined : { ...place, text: compiledFrom };
  return file === built.file || isCurrent(place, compiledFrom, built) ? place : undefined;
}

/**
 * Where a frame is in the code that a person wrote. Without a usable map it is the place in the file that ran, which is
 * as true, if less convenient. Undefined when neither is known.
 */
export function placeOf({ file, line, column, map: savedMap }: StackFrame): Place | undefined {
  const built = { file, line, column, text: readSource(file) };
  const link = mapLinkOf(built.text ?? '');

  if (savedMap !== undefined && link === undefined) {
    // A loader compiled the file in memory. It is its own source, whatever the map calls it.
    const position = originalPosition(AnyMap(readFileSync(savedMap, 'utf8')), built);
    return position && { ...built, line: position.line, column: position.column };
  }
  try {
    const map = savedMap ? AnyMap(readFileSync(savedMap, 'utf8')) : link && readLinkedMap(file, link);
    return (map && followMap(map, built)) || built;
  } catch {
    // The map is missing or broken, or its sources are not files.
    return built;
  }
}
