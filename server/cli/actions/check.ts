import type { Command } from 'commander';
import { UserError } from '../../core/user-error.ts';
import { launch } from '../../probe/conversation.ts';
import { relayInput } from '../../probe/relay-input.ts';
import type { LaunchSpec } from '../../process/launch-spec.ts';
import { CAPTURE_NAME, isCaptureFile } from '../../store/capture-target.ts';
import { watchCalls } from '../report/call-results.ts';
import type { CheckOptions } from '../commands/check.ts';
import { launchSpecOf, planOf } from '../options/launch.ts';

/** PowerShell swallows `--`, so several words are a command without it too, unless the first is a capture. */
function fileOperand({ args }: Command): string | undefined {
  const [first] = args;
  if (first === undefined || process.argv.at(-args.length - 1) === '--') return undefined;
  return args.length === 1 || CAPTURE_NAME.test(first) || isCaptureFile(first) ? first : undefined;
}

async function checkServer(spec: LaunchSpec, options: CheckOptions): Promise<void> {
  const { run, client, conversed } = launch(spec, planOf(options));
  const calls = watchCalls(run.analysis, options.call);
  const said =
    options.handshake === 'none' ? relayInput(client, process.stdin.isTTY ? undefined : process.stdin) : conversed;
  // Loaded while the server starts.
  const { reportRun } = await import('./report-run.ts');
  await reportRun(run, said, options, calls);
}

export async function runCheck(command: Command): Promise<void> {
  const file = fileOperand(command);
  if (file !== undefined) return (await import('./check-file.ts')).checkFile(file, command);
  const options = command.opts<CheckOptions>();
  const spec = await launchSpecOf(command.args, options);
  if (!spec) throw new UserError('Name a server or a capture, as in: stdioscope check -- node build/index.js');
  await checkServer(spec, options);
}
