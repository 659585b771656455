import { UserError } from '../../core/user-error.ts';
import type { OpenCapture } from '../../http/open-capture.ts';
import { Watches } from '../../http/watches.ts';
import type { Workspace } from '../../http/workspace.ts';
import type { Plan } from '../../probe/conversation.ts';
import { runBuild } from '../../probe/watch/build.ts';
import { buildFolderOf, projectOf } from '../../probe/watch/project.ts';
import type { LaunchSpec } from '../../process/launch-spec.ts';
import { formatBuildFailure } from '../report/build-text.ts';
import { isWatching, type WatchOptions } from '../options/watch.ts';
import { tell } from '../terminal/tell.ts';

/** The page's first launch, after any `--build`. While watching, a failed build is shown in the page. */
export async function launchWatched(
  workspace: Workspace,
  spec: LaunchSpec,
  plan: Plan,
  options: WatchOptions,
): Promise<OpenCapture> {
  const { watchPath, build } = options;
  const project = isWatching(options) ? projectOf(spec, watchPath) : undefined;
  if (build !== undefined) tell(`Building with \`${build}\`.`);
  const buildFailure = build === undefined ? undefined : await runBuild(build, buildFolderOf(spec));
  if (buildFailure && !project) throw new UserError(formatBuildFailure(buildFailure));
  const capture = workspace.launch(spec, plan);
  try {
    if (project) await Watches.of(workspace).start(capture, { build, project, buildFailure });
  } catch (error) {
    await capture.run?.kill();
    throw error;
  }
  return capture;
}
