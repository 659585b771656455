import type { Command } from 'commander';
import { addPair, type LaunchOptions } from './launch.ts';

/** How a saved capture may be run again. */
export interface ConsentOptions extends LaunchOptions {
  yes?: boolean;
  value?: Record<string, string>;
  allowMissing?: boolean;
}

export function addConsentOptions(command: Command): Command {
  return command
    .option('-y, --yes', "run the capture's own command without asking")
    .option('--value <NAME=VALUE>', 'give a value that an export removed; repeatable', addPair)
    .option('--allow-missing', 'send placeholders for removed values, and leave missing variables unset');
}
