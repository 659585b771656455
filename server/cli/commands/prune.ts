import { type Command, InvalidArgumentError } from 'commander';
import { formatSize } from '../../core/text/size.ts';

const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };

interface PruneOptions {
  olderThan: number;
  dryRun?: boolean;
}

function parseAgeMs(text: string): number {
  const [, count, unit = 'd'] = /^(\d+(?:\.\d+)?) ?([a-z])?$/.exec(text) ?? [];
  const ageMs = Number(count) * Number(UNIT_MS[unit]);
  if (Number.isNaN(ageMs)) throw new InvalidArgumentError('Give a number and a unit: 45m, 12h, 30d or 2w.');
  return ageMs;
}

async function prune({ olderThan, dryRun }: PruneOptions): Promise<void> {
  const { deleteCapture, libraryFiles } = await import('../../store/library-files.ts');
  const { isBeingRecorded } = await import('../../store/library.ts');
  const { plural } = await import('../../core/report/wording.ts');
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

export function registerPrune(program: Command): void {
  program
    .command('prune')
    .description('delete old captures from the data folder, but none that is being recorded')
    .requiredOption(
      '--older-than <age>',
      'last written this long ago: 45m, 12h, 30d or 2w; a bare number is days',
      parseAgeMs,
    )
    .option('--dry-run', 'list them, and delete nothing')
    .addHelpText('after', '\nExample:\n  stdioscope prune --older-than 30d')
    .action(prune);
}
