import type { Command } from 'commander';
import { addConsentOptions, type ConsentOptions } from '../options/consent.ts';
import { addLaunchOptions } from '../options/launch.ts';
import { addReportOptions, addRerunOptions, type ReportOptions, type RerunOptions } from '../options/report.ts';

export type CheckOptions = ConsentOptions & ReportOptions & RerunOptions;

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
  addConsentOptions(addRerunOptions(addReportOptions(check)));
  addLaunchOptions(check)
    .addHelpText('after', EXAMPLES)
    .action(async () => (await import('../actions/check.ts')).runCheck(check));
}
