import { basename } from 'node:path';
import type { Command } from 'commander';
import { compareCaptures } from '../../core/compare/compare.ts';
import { listedUpTo } from '../../core/report/listed-up-to.ts';
import { plural } from '../../core/report/wording.ts';
import { UserError } from '../../core/user-error.ts';
import type { Client } from '../../probe/client.ts';
import { setLogLevel } from '../../probe/handshake.ts';
import { playScript, startReplay } from '../../probe/replay/play.ts';
import { callsOf, readScript, type Script } from '../../probe/replay/script.ts';
import { callTools } from '../../probe/talk/call-tools.ts';
import type { LaunchSpec } from '../../process/launch-spec.ts';
import { isSameFile } from '../../store/paths.ts';
import { FollowedCapture } from '../../store/followed-capture.ts';
import { watchCalls } from '../report/call-results.ts';
import { formatComparison } from '../report/comparison-text.ts';
import type { ReplayOptions } from '../commands/replay.ts';
import { reportRun } from './report-run.ts';
import { tell } from '../terminal/tell.ts';
import { prepareReplay } from './saved-launch.ts';
import { isWatching } from '../options/watch.ts';
import { wordsAfterFile } from '../options/words-after-file.ts';

const MAX_NAMED_CALLS = 5;

interface Replay {
  spec: LaunchSpec;
  script: Script;
  options: ReplayOptions;
}

/** Rejects when the signal is aborted, so that a run that a newer save has overtaken is not reported. */
async function converse(client: Client, { script, options }: Replay, signal: AbortSignal | undefined): Promise<void> {
  const kill = (): void => void client.run.kill();
  signal?.addEventListener('abort', kill);
  await playScript(client, script);
  if (client.run.analysis.session.revision !== undefined) {
    if (options.logLevel !== undefined) await setLogLevel(client, options.logLevel);
    await callTools(client, options.call);
  }
  signal?.removeEventListener('abort', kill);
  signal?.throwIfAborted();
}

/** Replays and reports as `check` does, with what has changed since `before`. Gives the new capture's file. */
async function replayAfter(before: FollowedCapture, replay: Replay, signal?: AbortSignal): Promise<string> {
  const { spec, script, options } = replay;
  const timeoutMs = options.timeout ?? before.analysis.header.timeoutMs;
  const client = startReplay(spec, script, { file: options.out, timeoutMs, replayOf: before.file });
  const { followed, analysis } = client.run;
  const calls = watchCalls(analysis, options.call);
  await reportRun(client.run, converse(client, replay, signal), options, () => {
    const comparison = compareCaptures(before, followed);
    return {
      json: { comparison: { before: before.file, ...comparison } },
      text: [calls().text, formatComparison(comparison, basename(before.file))].filter(Boolean).join('\n\n'),
    };
  });
  return followed.file;
}

function checkOptions(file: string, { handshake, out }: ReplayOptions): void {
  if (handshake !== undefined)
    throw new UserError('A replay sends the recorded handshake. To try another, use: stdioscope check --handshake');
  if (out !== undefined && isSameFile(file, out))
    throw new UserError('--out names the capture that is being replayed. Choose another file.');
}

function announceCalls(script: Script): void {
  const calls = callsOf(script).map(({ name, count }) => `\`${name}\`${count > 1 ? ` (${count} times)` : ''}`);
  if (calls.length > 0) tell(`Also sending ${listedUpTo(MAX_NAMED_CALLS, calls)}.`);
  else if (script.omitted > 0)
    tell(`Sending the handshake and lists. --all would send ${plural(script.omitted, 'more request')}.`);
}

export async function runReplay(file: string, command: Command): Promise<void> {
  const commandLine = wordsAfterFile(command);
  const options = command.opts<ReplayOptions>();
  let before = await FollowedCapture.open(file);
  try {
    checkOptions(file, options);
    await before.caughtUp();
    const { spec, script } = await prepareReplay(
      before,
      readScript(before, options.all ?? false),
      commandLine,
      options,
    );
    announceCalls(script);
    const replay = async (signal?: AbortSignal): Promise<void> => {
      const recorded = await replayAfter(before, { spec, script, options }, signal);
      if (!isWatching(options)) return;
      const next = await FollowedCapture.open(recorded);
      await next.caughtUp();
      before.close();
      before = next;
    };
    if (isWatching(options) || options.build)
      await (await import('./rerun-on-save.ts')).buildAndReplay(spec, options, replay);
    else await replay();
  } finally {
    before.close();
  }
}
