import { visible } from '../../core/text/visible.ts';
import type { BuildFailure } from '../../core/wire/replay.ts';
import { colors, prose } from '../terminal/colors.ts';

export function formatBuildFailure({ command, ending, output }: BuildFailure): string {
  const title = `${colors.bold(colors.red('The build failed'))}: ${prose(`\`${command}\` ${ending}.`)}`;
  return [title, ...output.split('\n').map(visible)].join('\n').trimEnd();
}
