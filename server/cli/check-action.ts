import type { Readable } from 'node:stream';
import type { Command } from 'commander';
import { joinCommand } from '../core/text/command-line.ts';
import { UserError } from '../core/user-error.ts';
import { launch } from '../probe/conversation.ts';
import { relayInput } from '../probe/relay-input.ts';
import type { LaunchSpec } from '../process/launch-spec.ts';
import { isCaptureFile } from '../store/capture-target.ts';
import { FollowedCapture } from '../store/followed-capture.ts';
import { watchCalls } from './call-results.ts';
import type { CheckOptions } from './check.ts';
import { launchSpecOf, planOf } from './launch-options.ts';

const CAPTURE_NAME = /\.(?:jsonl|html?)$/i;
/** What only a new run can use. */
const RUN_FLAGS = {
  out: '--out',
  timeout: '--timeout',
  call: '--call',
  handshake: '--handshake',
  logLevel: '--log-level',
};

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

async function checkFile(file: string, command: Command): Promise<void> {
  const { operands, unknown } = command.parseOptions(command.args.slice(1));
  const commandLine = [...operands, ...unknown];
  const options = command.opts<CheckOptions>();
  if (operands.length === 0 && unknown.length > 0) throw new UserError(`Unknown option ${unknown[0]}.`);
  if (commandLine.length > 0 && !options.locate && !options.asHost) {
    throw new UserError('check takes one capture. A command after it is only for --locate and --as-host.');
  }
  for (const [key, flag] of Object.entries(RUN_FLAGS)) {
    if (command.getOptionValueSource(key) === 'cli')
      throw new UserError(`${flag} is for starting a server, not for a capture.`);
  }

  const followed = await openCapture(file);
  const { printReport, showProgress } = await import('./report-output.ts');
  const progress = showProgress(followed);
  try {
    await followed.caughtUp();
  } finally {
    progress.stop();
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
