import type { Command } from 'commander';

/** For `FILE [options] [--] [CMD…]`: applies the options that follow the file, and gives the command line. */
export function wordsAfterFile(command: Command): string[] {
  const { operands, unknown } = command.parseOptions(command.args.slice(1));
  if (operands.length > 0 || unknown[0] === undefined) return [...operands, ...unknown];
  if (unknown[0] === '--help' || unknown[0] === '-h') command.help();
  return command.error(`unknown option '${unknown[0]}'`);
}
