import type { Readable } from 'node:stream';
import type { Command } from 'commander';
import { joinCommand } from '../../core/text/command-line.ts';
import { UserError } from '../../core/user-error.ts';
import { launch } from '../../probe/conversation.ts';
import { relayInput } from '../../probe/relay-input.ts';
import { needsExperiments } from '../../probe/silence.ts';
import type { LaunchSpec } from '../../process/launch-spec.ts';
import { isCaptureFile } from '../../store/capture-target.ts';
import { FollowedCapture } from '../../store/followed-capture.ts';
import { watchCalls } from '../report/call-results.ts';
import type { CheckOptions } from '../commands/check.ts';
import { launchSpecOf, planOf } from '../options/launch.ts';
import { wordsAfterFile } from '../options/words-after-file.ts';

const CAPTURE_NAME = /\.(?:jsonl|html?)$/i;
/** What only a new run can use, and what a saved capture's server can use too when it is started again. */
const RUN_FLAGS = ['--out', '--timeout', '--call', '--handshake', '--log-level'];
const RERUN_FLAGS = ['--env', '--cwd', '--input', '--server', '--config'];

/** PowerShell swallows `--`, so several words are a command without it too, unless the first is a capture. */
function fileOperand({ args }: Command): string | undefined {
  const [first] = args;
  if (first === undefined || process.argv.at(-args.length - 1) === '--') return undefined;
  return args.length === 1 || CAPTURE_NAME.test(first) || isCaptureFile(first) ? first : undefined;
}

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

async function checkFile(file: string, command: Command): Promise<void> {
  const commandLine = wordsAfterFile(command);
  const options = command.opts<CheckOptions>();
  const mayRun = options.locate === true || options.asHost === true;
  if (commandLine.length > 0 && !mayRun) {
    throw new UserError('check takes one capture. A command after it is only for --locate and --as-host.');
  }
  refuseFlags(command, mayRun ? RUN_FLAGS : [...RUN_FLAGS, ...RERUN_FLAGS]);

  const followed = await openCapture(file);
  const { printReport, showProgress } = await import('../report/report-output.ts');
  const progress = showProgress(followed);
  try {
    await followed.caughtUp();
  } finally {
    progress.stop();
  }
  if (options.locate) await (await import('./locate-saved.ts')).locateSaved(followed, commandLine, options);
  if (needsExperiments(followed.analysis)) {
    progress.note('`stdioscope replay` starts this server again, to find out why it did not answer.');
  }
  const { offerComparison } = await import('./hosts-compare.ts');
  await offerComparison(followed, { commandLine, options, note: progress.note });
  printReport(followed, options);
  followed.close();
}

async function checkServer(spec: LaunchSpec, options: CheckOptions): Promise<void> {
  const { run, client, conversed } = launch(spec, planOf(options));
  const calls = watchCalls(run.analysis, options.call);
  const input = (): Readable | undefined => (process.stdin.isTTY ? undefined : process.stdin);
  const said = options.handshake === 'none' ? relayInput(client, input()) : conversed;
  // Loaded while the server starts.
  const { reportRun } = await import('./report-run.ts');
  await reportRun(run, said, options, calls);
}

export async function runCheck(command: Command): Promise<void> {
  const file = fileOperand(command);
  if (file !== undefined) return checkFile(file, command);
  const options = command.opts<CheckOptions>();
  const spec = await launchSpecOf(command.args, options);
  if (!spec) throw new UserError('Name a server or a capture, as in: stdioscope check -- node build/index.js');
  await checkServer(spec, options);
}
