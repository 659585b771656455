import type { Command } from 'commander';

const EXAMPLES = `
Example:
  stdioscope compare before.jsonl after.jsonl

Exit status: 0 unless the later capture has a new error, then 1; 2 for a wrong call or an unreadable file.`;

export function registerCompare(program: Command): void {
  program
    .command('compare')
    .description('show what changed from one capture to another; nothing is started')
    .argument('<before>')
    .argument('<after>')
    .option('--json', 'print the comparison as one JSON object')
    .addHelpText('after', EXAMPLES)
    .action(async (before: string, after: string, { json }: { json?: boolean }) =>
      (await import('../actions/compare.ts')).runCompare(before, after, json),
    );
}
