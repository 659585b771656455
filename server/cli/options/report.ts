import type { Command } from 'commander';

export interface ReportOptions {
  json?: boolean;
  strict?: boolean;
}

export interface RerunOptions {
  rerun: boolean;
  locate?: boolean;
}

/** The flags of every command that may start a server again to learn more. */
export function addRerunOptions(command: Command): Command {
  return command
    .option('--no-rerun', 'never start the server again to explain a silence or find a line')
    .option('--locate', 'to find the line that wrote to stdout, also repeat tool calls, or rerun a saved capture');
}

/** The flags of every command that prints a diagnosis. */
export function addReportOptions(command: Command): Command {
  return command
    .option('--json', 'print the report as one JSON object')
    .option('--strict', 'exit with status 1 for warnings too');
}
