import type { Command } from 'commander';
import { TAP_USAGE } from '../tap/usage.ts';

/** Lists `tap` in the help. The entry point runs it without loading commander, so that it starts fast. */
export function registerTap(program: Command): void {
  program
    .command('tap')
    .description("stand in for a server in a host's config, and record the real traffic")
    .configureHelp({ formatHelp: () => TAP_USAGE });
}
