import { plural } from '../../core/report/wording.ts';
import { formatSize } from '../../core/text/size.ts';
import { deleteCapture, libraryFiles } from '../../store/library-files.ts';
import { isBeingRecorded } from '../../store/library.ts';
import type { PruneOptions } from '../commands/prune.ts';

export function runPrune({ olderThan, dryRun }: PruneOptions): void {
  const all = libraryFiles();
  const old = all.filter(({ modifiedMs }) => modifiedMs <= Date.now() - olderThan);
  const doomed = old.filter((file) => !isBeingRecorded(file));
  for (const { file } of doomed) {
    if (dryRun) process.stdout.write(`${file}\n`);
    else deleteCapture(file);
  }

  const sizeOf = (files: typeof all): number => files.reduce((size, { sizeBytes }) => size + sizeBytes, 0);
  const deleted = `${plural(doomed.length, 'capture')} (${formatSize(sizeOf(doomed))})`;
  const kept = `${plural(all.length - doomed.length, 'capture')} (${formatSize(sizeOf(all) - sizeOf(doomed))})`;
  process.stdout.write(
    dryRun ? `Would delete ${deleted} and keep ${kept}.\n` : `Deleted ${deleted} and kept ${kept}.\n`,
  );
}
