import { listedUpTo } from '../../core/report/listed-up-to.ts';
import { listed } from '../../core/report/wording.ts';
import type { BuildFailure, WatchStatus } from '../../core/wire/replay.ts';
import { runBuild } from '../../probe/watch/build.ts';
import { buildFolderOf, projectOf } from '../../probe/watch/project.ts';
import { Rerunner } from '../../probe/watch/rerunner.ts';
import { onInterrupt } from '../../process/interrupt.ts';
import type { LaunchSpec } from '../../process/launch-spec.ts';
import { formatBuildFailure } from '../report/build-text.ts';
import type { ReplayOptions } from '../commands/replay.ts';
import { formatJson } from '../report/json-text.ts';
import { tell } from '../terminal/tell.ts';
import { isWatching } from '../options/watch.ts';

const MAX_NAMED_FILES = 3;

function printFailure(buildFailure: BuildFailure, { json }: ReplayOptions): void {
  process.stdout.write(`${json ? formatJson({ buildFailure }) : formatBuildFailure(buildFailure)}\n`);
}

function show({ phase, folders, build, saved, buildFailure, problem }: WatchStatus, options: ReplayOptions): void {
  if (phase === 'waiting') {
    if (buildFailure) printFailure(buildFailure, options);
    if (problem !== undefined) tell(problem);
    return tell(`Watching ${listed(folders)}. Save a file to rerun; Ctrl-C stops.`);
  }
  const isFirstPhase = phase === 'building' || build === undefined;
  if (isFirstPhase && saved.length > 0) {
    tell('', `── ${new Date().toLocaleTimeString()}, ${listedUpTo(MAX_NAMED_FILES, saved, 'other file')} changed`);
  }
  if (phase === 'building') tell(`Building with \`${build}\`.`);
}

/** Builds and replays once, or with `--watch` again at each save until we are interrupted. */
export async function buildAndReplay(
  spec: LaunchSpec,
  options: ReplayOptions,
  replay: (signal?: AbortSignal) => Promise<void>,
): Promise<void> {
  const build = options.build === undefined ? undefined : { command: options.build, cwd: buildFolderOf(spec) };
  if (!isWatching(options)) {
    const failure = build && (await runBuild(build.command, build.cwd));
    if (!failure) return replay();
    process.exitCode = 2;
    return printFailure(failure, options);
  }
  const rerunner = new Rerunner({
    project: projectOf(spec, options.watchPath),
    build,
    replay,
    stop: async () => {},
    isServing: () => false,
    onStatus: (status) => show(status, options),
  });
  const interrupted = new Promise<void>((resolve) => onInterrupt(resolve));
  void rerunner.rerun();
  await interrupted;
  rerunner.close();
}
