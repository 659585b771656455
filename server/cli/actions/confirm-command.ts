import { joinCommand } from '../../core/text/command-line.ts';
import { visible } from '../../core/text/visible.ts';
import { UserError } from '../../core/user-error.ts';
import type { LaunchSpec } from '../../process/launch-spec.ts';
import { askYesOrNo, canAsk } from '../terminal/ask.ts';

/** Returns only if the user agrees to run what someone else's capture names. */
export async function confirmCommand({
  command,
  args,
  cwd,
}: Pick<LaunchSpec, 'command' | 'args' | 'cwd'>): Promise<void> {
  // Not prose: the backticks in a command must stay in sight.
  const shown = `This capture may be someone else's. It would run\n  ${visible(joinCommand([command, ...args]))}\nin ${visible(cwd)}`;
  if (!canAsk()) throw new UserError(`${shown}\nGive your own command after --, or agree to this one with --yes.`);
  process.stderr.write(`${shown}\n`);
  if (!(await askYesOrNo('Run it?'))) throw new UserError('Nothing was started.');
}
