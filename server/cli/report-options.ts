import type { Command } from 'commander';

export interface ReportOptions {
  json?: boolean;
  strict?: boolean;
}

/** The flags of every command that prints a diagnosis. */
export function addReportOptions(command: Command): Command {
  return command
    .option('--json', 'print the report as one JSON object')
    .option('--strict', 'exit with status 1 for warnings too');
}
