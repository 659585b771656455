import type { Command } from 'commander';
import { addLaunchOptions, type LaunchOptions } from './launch-options.ts';
import { addReportOptions, type ReportOptions } from './report-options.ts';

export interface CheckOptions extends LaunchOptions, ReportOptions {
  rerun: boolean;
  locate?: boolean;
}

const EXAMPLES = `
Examples:
  stdioscope check -- node build/index.js
  stdioscope check --call 'forecast={"city":"Tokyo"}' -- uv run server.py
  stdioscope check --server weather      a server from a host's config
  stdioscope check capture.jsonl         a recorded session; nothing is started

Exit status: 0 with no error, 1 with one, 2 for a wrong call or an unreadable file.`;

export function registerCheck(program: Command): void {
  const check = program
    .command('check')
    .description('diagnose a server, or a capture, in the terminal')
    .usage('[options] -- <command...>\n       stdioscope check [options] <file>')
    .argument('[command...]')
    .passThroughOptions();
  addReportOptions(check)
    .option('--no-rerun', 'never start the server again to explain a silence or find a line')
    .option('--locate', 'to find the line that wrote to stdout, also repeat tool calls, or rerun a saved capture');
  addLaunchOptions(check)
    .addHelpText('after', EXAMPLES)
    .action(async () => (await import('./check-action.ts')).runCheck(check));
}
