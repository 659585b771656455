import type { Command } from 'commander';
import type { CheckOptions } from './check.ts';
import { addConsentOptions } from '../options/consent.ts';
import { addLaunchOptions } from '../options/launch.ts';
import { addReportOptions, addRerunOptions } from '../options/report.ts';
import { addWatchOptions, type WatchOptions } from '../options/watch.ts';

export interface ReplayOptions extends CheckOptions, WatchOptions {
  all?: boolean;
}

const EXAMPLES = `
Examples:
  stdioscope replay capture.jsonl -- node build/index.js
  stdioscope replay capture.jsonl --watch --build 'npm run build' -- node build/index.js
  stdioscope replay capture.jsonl --all --yes      its own command, and its tool calls too

Exit status: 0 with no error, 1 with one, 2 for a wrong call, an unreadable file or a failed build.`;

export function registerReplay(program: Command): void {
  const replay = program
    .command('replay')
    .description("send a capture's handshake to a fresh server, and show what changed")
    .usage('<file> [options] [-- <command...>]')
    .argument('<file>')
    .argument('[command...]')
    .passThroughOptions()
    .option('--all', 'send every request again, tool calls included');
  addRerunOptions(addReportOptions(addConsentOptions(replay)));
  addLaunchOptions(addWatchOptions(replay))
    .addHelpText('after', EXAMPLES)
    .action(async (file: string) => (await import('../actions/replay.ts')).runReplay(file, replay));
  replay.options.find(({ long }) => long === '--handshake')?.hideHelp();
}
