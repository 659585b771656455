import type { Command } from 'commander';
import { joinCommand } from '../../core/text/command-line.ts';
import { UserError } from '../../core/user-error.ts';
import { needsExperiments } from '../../probe/silence/explain.ts';
import { CAPTURE_NAME } from '../../store/capture-target.ts';
import { FollowedCapture } from '../../store/followed-capture.ts';
import type { CheckOptions } from '../commands/check.ts';
import { wordsAfterFile } from '../options/words-after-file.ts';
import { showProgress } from '../report/progress.ts';
import { printReport } from '../report/report-output.ts';
import { tell } from '../terminal/tell.ts';
import { offerComparison } from './shell-comparison.ts';

/** What only a new run can use, and what a saved capture's server can use too when it is started again. */
const RUN_FLAGS = ['--out', '--timeout', '--call', '--handshake', '--log-level'];
const RERUN_FLAGS = ['--env', '--cwd', '--input', '--server', '--config'];

async function openCapture(file: string): Promise<FollowedCapture> {
  try {
    return await FollowedCapture.open(file);
  } catch (error) {
    if (!(error instanceof UserError) || CAPTURE_NAME.test(file)) throw error;
    throw new UserError(
      `${error.message} To start a server, put its command after --: stdioscope check -- ${joinCommand([file])}`,
    );
  }
}

function refuseFlags(command: Command, flags: string[]): void {
  const typed = command.options.find(
    (option) => flags.includes(option.long ?? '') && command.getOptionValueSource(option.attributeName()) === 'cli',
  );
  if (typed) throw new UserError(`${typed.long} is for starting a server, not for a capture.`);
}

export async function checkFile(file: string, command: Command): Promise<void> {
  const commandLine = wordsAfterFile(command);
  const options = command.opts<CheckOptions>();
  const mayRun = options.locate === true || options.asHost === true;
  if (commandLine.length > 0 && !mayRun) {
    throw new UserError('check takes one capture. A command after it is only for --locate and --as-host.');
  }
  refuseFlags(command, mayRun ? RUN_FLAGS : [...RUN_FLAGS, ...RERUN_FLAGS]);

  const followed = await openCapture(file);
  const progress = showProgress(followed);
  try {
    await followed.caughtUp();
  } finally {
    progress.stop();
  }
  if (options.locate) await (await import('./locate-saved.ts')).locateSaved(followed, commandLine, options);
  if (needsExperiments(followed.analysis)) {
    tell('`stdioscope replay` starts this server again, to find out why it did not answer.');
  }
  await offerComparison(followed, { commandLine, options, note: tell });
  printReport(followed, options);
  followed.close();
}
