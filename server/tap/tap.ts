import { type ChildProcess, type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { messageOf } from '../core/user-error.ts';
import type { LaunchSpec } from '../process/launch-spec.ts';
import { parseTapArguments } from '../process/tap-arguments.ts';
import { exitLike, forwardSignals } from './lifetime.ts';
import { type TapOptions, tapOptions } from './options.ts';
import { type Recorder, startRecording } from './recorder.ts';
import { Relay } from './relay.ts';
import { say } from './say.ts';
import { TAP_USAGE } from './usage.ts';

/** The runtime's version is asked for only after this long, or at the exit, so that the host's handshake comes first. */
const START_UP_MS = 1000;

/** The server stays in our process group, where a host that signals the group expects it. */
async function start({ command, args, cwd, env }: LaunchSpec): Promise<ChildProcessWithoutNullStreams> {
  // cross-spawn finds `npx.cmd` for `npx`, as hosts do. Elsewhere it adds only loading time.
  const launch = process.platform === 'win32' ? (await import('cross-spawn')).spawn : spawn;
  const child = launch(command, args, { cwd, env, windowsHide: true });
  await once(child, 'spawn');
  return child;
}

async function recordRuntime(spec: LaunchSpec, child: ChildProcess, recorder: Recorder): Promise<void> {
  await new Promise((resolve) => {
    setTimeout(resolve, START_UP_MS);
    child.once('exit', resolve);
  });
  const runtime = await (await import('../process/runtime.ts')).runtimeOf(spec);
  if (runtime) recorder.event(runtime);
}

async function standIn({ spec, isShielded }: TapOptions, recorder: Recorder): Promise<never> {
  const shield = isShielded ? new (await import('./shield.ts')).Shield(process.stderr) : undefined;
  const child = await start(spec);
  recorder.event({ event: 'spawn', pid: child.pid ?? 0 });
  forwardSignals(child, recorder);
  const relay = new Relay(child, recorder, shield);
  const noted = recordRuntime(spec, child, recorder).catch(() => {});
  await once(child, 'exit');
  await Promise.all([relay.drain(), noted]);
  recorder.event({ event: 'exit', code: child.exitCode, signal: child.signalCode });
  recorder.close();
  return exitLike(child.exitCode, child.signalCode);
}

function readOptions(argv: string[]): TapOptions | undefined {
  try {
    const parsed = parseTapArguments(argv);
    if (!parsed.options.help) return tapOptions(parsed);
    process.stdout.write(TAP_USAGE);
  } catch (error) {
    say(messageOf(error));
    process.exitCode = 2;
  }
  return undefined;
}

/** Runs `stdioscope tap` with the arguments after that word. */
export async function runTap(argv: string[]): Promise<void> {
  const options = readOptions(argv);
  if (!options) return;
  const recorder = await startRecording(options);
  try {
    await standIn(options, recorder);
  } catch (error) {
    const { reportLaunchFailure } = await import('./launch-failure.ts');
    process.exitCode = reportLaunchFailure(options.spec, error, recorder);
    recorder.close();
    process.stdin.destroy();
  }
}
