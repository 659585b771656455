import { setImmediate as nextTurn } from 'node:timers/promises';
import type { CaptureHeader } from '../core/capture/header.ts';
import { joinCommand } from '../core/text/command-line.ts';
import type { CaptureEntry, CaptureList } from '../core/wire/library.ts';
import { dataFolder } from './data-folder.ts';
import { hasEnded, quickVerdict, readHeader, reasonOf } from './glance.ts';
import { isImported, type LibraryFile, libraryFiles } from './library-files.ts';
import { isWriterAlive } from './writer-alive.ts';

const LONGEST_TURN_MS = 10;
/** A tap creates its file a moment before it writes the header. */
const BIRTH_MS = 2000;

interface Known {
  entry: CaptureEntry;
  header: CaptureHeader | undefined;
  isJudged: boolean;
  file: string;
}

function describe({ id, file, name, sizeBytes, modifiedMs }: LibraryFile): Known {
  const startedAt = new Date(modifiedMs).toISOString();
  const origin = isImported(file) ? 'import' : 'launch';
  const entry: CaptureEntry = { id, name, sizeBytes, startedAt, origin, commandLine: '', cwd: '', isLive: false };
  try {
    const header = readHeader(file);
    entry.commandLine = joinCommand([header.command, ...header.args]);
    entry.cwd = header.cwd;
    entry.host = header.host?.name;
    if (origin === 'launch') {
      entry.origin = header.origin;
      entry.startedAt = header.startedAt || startedAt;
      entry.isLive = isWriterAlive(header) && !hasEnded(file);
    }
    return { entry, header, isJudged: false, file };
  } catch (error) {
    entry.problem = reasonOf(error);
    return { entry, header: undefined, isJudged: true, file };
  }
}

/** Does each job, and lets the recording and the other tabs have their turns in between. */
async function inTurns<Item>(items: readonly Item[], job: (item: Item) => void): Promise<void> {
  let turnEndMs = performance.now() + LONGEST_TURN_MS;
  for (const item of items) {
    job(item);
    if (performance.now() < turnEndMs) continue;
    await nextTurn();
    turnEndMs = performance.now() + LONGEST_TURN_MS;
  }
}

function judge(known: Known): void {
  if (known.isJudged) return;
  known.isJudged = true;
  try {
    known.entry.verdict = quickVerdict(known.file);
  } catch {
    // It was deleted meanwhile, and the next list will not have it.
  }
}

const fold = (text: string): string => text.normalize('NFKC').toLowerCase();

function matcher(query: string): (known: Known) => boolean {
  const words = fold(query).split(/\s+/).filter(Boolean);
  return ({ entry: { name, commandLine, cwd, host, origin }, header }) =>
    words.every((word) => fold([name, commandLine, cwd, host, header?.host?.server, origin].join(' ')).includes(word));
}

const liveThenNewest = ({ entry: a }: Known, { entry: b }: Known): number =>
  Number(b.isLive) - Number(a.isLive) || Number(b.startedAt > a.startedAt) - Number(b.startedAt < a.startedAt);

/** Whether a process is still writing to it. */
export function isBeingRecorded(file: LibraryFile): boolean {
  return describe(file).entry.isLive;
}

/** The captures in the data folder, whoever wrote them. A file is read again only when it has changed. */
export class Library {
  #known = new Map<string, Known>();

  async list(query: string, limit: number): Promise<CaptureList> {
    const all = await this.#refresh();
    const matches = all.filter(matcher(query));
    const listed = matches.toSorted(liveThenNewest).slice(0, limit);
    await inTurns(listed, judge);
    return {
      captures: listed.map(({ entry }) => entry),
      matchCount: matches.length,
      totalCount: all.length,
      totalBytes: all.reduce((size, { entry }) => size + entry.sizeBytes, 0),
      folder: dataFolder(),
    };
  }

  async #refresh(): Promise<Known[]> {
    const fresh = new Map<string, Known>();
    const files = libraryFiles().filter(
      ({ sizeBytes, modifiedMs }) => sizeBytes > 0 || modifiedMs < Date.now() - BIRTH_MS,
    );
    await inTurns(files, (file) => {
      const known = this.#known.get(file.id);
      const isSame = known?.entry.sizeBytes === file.sizeBytes && known.entry.name === file.name;
      if (isSame && known.header) known.entry.isLive &&= isWriterAlive(known.header);
      fresh.set(file.id, isSame ? known : describe(file));
    });
    this.#known = fresh;
    return [...fresh.values()];
  }
}
