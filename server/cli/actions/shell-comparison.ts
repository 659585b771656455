import { hostIdOf, hostInWords } from '../../core/capture/host-names.ts';
import { UserError } from '../../core/user-error.ts';
import { COMPARISON_NOTES, isExplainableByHost, isFromHost, pointsToHost } from '../../core/wire/hosts.ts';
import { interruption } from '../../process/interrupt.ts';
import type { LaunchSpec } from '../../process/launch-spec.ts';
import type { FollowedCapture } from '../../store/followed-capture.ts';
import { isOwnCapture } from '../../store/own-capture.ts';
import type { ConsentOptions } from '../options/consent.ts';
import { askYesOrNo, canAsk } from '../terminal/ask.ts';
import { confirmCommand } from './confirm-command.ts';

export interface ComparisonOffer {
  /** How the server was just started. Absent for a saved capture. */
  spec?: LaunchSpec;
  /** The command that was typed after a saved capture. */
  commandLine?: string[];
  options: ConsentOptions & { rerun: boolean };
  note: (text: string) => void;
}

const HOW_TO_ASK = 'Add --as-host to find out. That runs the server again, with variables that its host withholds.';

/** A capture from elsewhere may be someone else's, so its command runs only if the user types it or agrees to it. */
async function recordedLaunch(followed: FollowedCapture, offer: ComparisonOffer): Promise<LaunchSpec> {
  const { launchFromHeader } = await import('../../hosts/launch.ts');
  const { header } = followed.analysis;
  const { commandLine = [], options, note } = offer;
  const additions = { env: options.env, inputs: options.input };
  if (commandLine.length === 0 && isOwnCapture(followed)) return launchFromHeader(header, additions);

  const [command = '', ...args] = commandLine.length > 0 ? commandLine : [header.command, ...header.args];
  note(`Recorded folder: ${header.cwd}`);
  note(`Recorded PATH: ${header.path ?? 'none'}`);
  if (commandLine.length === 0 && !options.yes) await confirmCommand(header);
  const host = header.host && { ...header.host, config: undefined };
  return launchFromHeader({ ...header, command, args, host }, additions);
}

async function isWanted({ analysis }: FollowedCapture, { spec, options, note }: ComparisonOffer): Promise<boolean> {
  if (!options.rerun) return false;
  if (options.asHost) return true;
  if (!pointsToHost(analysis.report().verdict)) return false;
  const doubt = `The cause may be the environment that ${hostInWords(hostIdOf(analysis.header.host?.id))} gives it.`;
  const question = `${doubt} Run it again with your shell's variables, secrets included, to find out?`;
  // Reading a saved capture never stops for an answer.
  if (spec && canAsk()) return askYesOrNo(question);
  note(`${doubt} ${HOW_TO_ASK}`);
  return false;
}

/** When a host's launch has failed, finds what it lacks of the shell's, if the user has asked for that or agrees. */
export async function offerComparison(followed: FollowedCapture, offer: ComparisonOffer): Promise<void> {
  const { analysis } = followed;
  const { options, note } = offer;
  if (!isFromHost(analysis.header)) {
    if (options.asHost) throw new UserError('No host made this capture. Try: stdioscope check --as-host -- COMMAND');
    return;
  }
  if (!isExplainableByHost(analysis.report()) || interruption.aborted || !(await isWanted(followed, offer))) return;

  const { asShell } = await import('../../hosts/launch.ts');
  const { compareWithShell } = await import('../../probe/host-environment/compare.ts');
  const host = offer.spec ?? (await recordedLaunch(followed, offer));
  const shell = asShell(host, options);
  const outcome = await compareWithShell(followed, { host, shell }, { signal: interruption, onRerun: note });
  const remark = COMPARISON_NOTES[outcome];
  if (remark) note(remark);
}
