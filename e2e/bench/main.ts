import { Argument, Command } from 'commander';
import { checkRows } from './rows/check.ts';
import { featureRows } from './rows/features.ts';
import { liveRows } from './rows/live.ts';
import { savedRows } from './rows/saved.ts';
import { tapRows } from './rows/tap.ts';
import { runRow } from './run-row.ts';
import { describeMachine, formatResult, holds, TABLE_HEAD } from './table.ts';
import { Workbench } from './workbench.ts';

const USUAL_ROUNDS = 3;
const ROWS = [...tapRows, ...checkRows, ...liveRows, ...savedRows, ...featureRows];

const groupOf = (name: string) => name.split('-', 1)[0] ?? name;
const choices = new Set(ROWS.flatMap(({ name }) => [groupOf(name), name]));

const command = new Command('npm run bench --')
  .description('Times the built product in turns with a baseline, and prints a Markdown table.')
  .addArgument(new Argument('[rows...]', 'rows, or groups of rows; all by default').choices([...choices]))
  .option('--rounds <count>', `runs of each side (default: ${USUAL_ROUNDS}, and 1 for a row about growth)`, (count) =>
    Number.parseInt(count),
  )
  .parse();
const { rounds } = command.opts<{ rounds?: number }>();
if (rounds !== undefined && !(rounds >= 1)) command.error('--rounds needs a whole number from 1 up.');

const isSelected = (name: string) =>
  command.args.length === 0 || command.args.includes(name) || command.args.includes(groupOf(name));

console.log(`${describeMachine()}.\n\n${TABLE_HEAD}`);
const bench = new Workbench();
for (const row of ROWS.filter(({ name }) => isSelected(name))) {
  try {
    const result = await runRow(bench, row, rounds ?? row.rounds ?? USUAL_ROUNDS);
    console.log(formatResult(result));
    if (!holds(result)) process.exitCode = 1;
  } catch (error) {
    console.error(`${row.name} failed:`, error);
    process.exitCode = 1;
  }
}
await bench.dispose();
