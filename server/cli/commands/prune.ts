import { type Command, InvalidArgumentError } from 'commander';

const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };

export interface PruneOptions {
  olderThan: number;
  dryRun?: boolean;
}

function parseAgeMs(text: string): number {
  const [, count, unit = 'd'] = /^(\d+(?:\.\d+)?) ?([a-z])?$/.exec(text) ?? [];
  const ageMs = Number(count) * Number(UNIT_MS[unit]);
  if (Number.isNaN(ageMs)) throw new InvalidArgumentError('Give a number and a unit: 45m, 12h, 30d or 2w.');
  return ageMs;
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
    .action(async (options: PruneOptions) => (await import('../actions/prune.ts')).runPrune(options));
}
