import type { Command } from 'commander';
import { UserError } from '../../core/user-error.ts';
import { TAP_USAGE } from '../../tap/usage.ts';

/** Lists `tap` in the help. The entry point runs it without loading commander, so that it starts fast. */
export function registerTap(program: Command): void {
  program
    .command('tap')
    .description("stand in for a server in a host's config, and record the real traffic")
    .configureHelp({ formatHelp: () => TAP_USAGE })
    .allowExcessArguments()
    .action(() => {
      throw new UserError('`tap` must be the first argument.');
    });
}
