import { type Command, Option } from 'commander';
import type { ExportFormat } from '../../core/wire/share.ts';

export interface ExportOptions {
  out: string;
  format?: ExportFormat;
  keepContent?: boolean;
  structureOnly?: boolean;
  redact?: string[];
}

const HELP = `
Credentials, environment values, user content, e-mail addresses and user names are removed.
Read the result before you post it: a secret with no name and no known shape cannot be recognised.

Examples:
  stdioscope export run.jsonl -o run.html             opens in any browser, offline
  stdioscope export run.jsonl -o - --format markdown  a report to paste into an issue
  stdioscope export run.jsonl -o shared.jsonl --redact acme.internal`;

export function registerExport(program: Command): void {
  program
    .command('export')
    .description('write a redacted copy of a capture, to send to someone')
    .argument('<file>', 'a capture, or a shared HTML file')
    .requiredOption('-o, --out <file>', 'where to write it; "-" for stdout')
    .addOption(
      new Option('--format <format>', 'by default, from the ending: .jsonl, .html or .md').choices([
        'capture',
        'html',
        'markdown',
      ]),
    )
    .option('--keep-content', 'keep tool arguments, results and other user content, but never credentials')
    .addOption(new Option('--structure-only', 'keep no free text at all').conflicts('keepContent'))
    .option(
      '--redact <text>',
      'also remove this text everywhere (repeatable)',
      (text, earlier: string[] | undefined) => [...(earlier ?? []), text],
    )
    .addHelpText('after', HELP)
    .action(async (file: string, options: ExportOptions) =>
      (await import('../actions/export.ts')).runExport(file, options),
    );
}
