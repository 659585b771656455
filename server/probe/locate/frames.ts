import { createRequire } from 'node:module';
import { basename, isAbsolute } from 'node:path';
import { fileURLToPath } from 'node:url';
import { importChain } from './import-chain.ts';
import { packageOf } from './source-file.ts';
import { type Place, placeOf } from './source-maps.ts';
import type { StackFrame, TracedThread } from './trace.ts';

/** They are on the stack because they load the code that writes. */
const LOADERS = new Set(['tsx', 'ts-node', 'jiti', 'pirates']);
/** pino writes through this one, whose name means nothing to someone who installed pino. */
const CARRIER = 'sonic-boom';

export interface Origin {
  writer: Place;
  /** Set when the writer is a dependency. */
  package?: string;
  caller?: Place;
}

function filesOnly(stack: StackFrame[]): StackFrame[] {
  return stack
    .map((frame) => (frame.file.startsWith('file:') ? { ...frame, file: fileURLToPath(frame.file) } : frame))
    .filter(({ file }) => isAbsolute(file) && !basename(file).startsWith('.pnp.'))
    .filter(({ file }) => !LOADERS.has(packageOf(file)?.name ?? ''));
}

/** The file that Node ran, which it may have been given through a link or without an extension. */
export function entryOf({ start }: TracedThread): string | undefined {
  try {
    return start?.entry && createRequire(start.entry).resolve(start.entry);
  } catch {
    return undefined;
  }
}

const isOutsidePackages = (place: Place | undefined): boolean => place !== undefined && !packageOf(place.file);

/** The code behind a call. Undefined when none of it is on the stack, or when its innermost line is not known. */
export function originOf(thread: TracedThread, stack: StackFrame[]): Origin | undefined {
  const frames = filesOnly(stack);
  const entry = entryOf(thread);
  const places: (Place | undefined)[] = [];
  // Maps can be large, so none is read beyond the first frame of the user's own.
  for (const frame of frames) {
    places.push(placeOf(frame));
    if (isOutsidePackages(places.at(-1))) break;
  }

  const outermost = frames.at(-1);
  const isImported = stack.some(({ file }) => file.startsWith('node:internal/modules/esm/'));
  if (entry && outermost && isImported && !places.some(isOutsidePackages)) {
    places.push(...importChain(entry, outermost.file).map(placeOf));
  }

  // A server that runs from a package, as under npx, has that package for its own code.
  const ownFolder = places.some(isOutsidePackages) ? undefined : packageOf(entry ?? '')?.folder;
  const isOwn = (place: Place): boolean => packageOf(place.file)?.folder === ownFolder;
  const carried = places.find((place) => packageOf(place?.file ?? '')?.name !== CARRIER);
  const writer = carried && !isOwn(carried) && packageOf(places[0]?.file ?? '') ? carried : places[0];
  if (writer === undefined) return undefined;
  if (isOwn(writer)) return { writer };
  return { writer, package: packageOf(writer.file)?.name, caller: places.find((place) => place && isOwn(place)) };
}
