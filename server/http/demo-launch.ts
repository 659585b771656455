import { dirname } from 'node:path';
import { UserError } from '../core/user-error.ts';
import { demos } from '../demo/catalog.ts';
import { installedFile } from '../process/installed-file.ts';
import { shellLaunch } from '../process/launch-spec.ts';
import type { OpenCapture } from './open-capture.ts';
import type { Workspace } from './workspace.ts';

/** Nobody wants to sit out a real host's patience to see a request go unanswered. */
const TIMEOUT_MS = 10_000;

export function launchDemo(workspace: Workspace, id: string): OpenCapture {
  const demo = demos.find((known) => known.id === id);
  if (!demo)
    throw new UserError(`There is no demo called ${id}. Choose from ${demos.map((known) => known.id).join(', ')}.`);
  const spec = shellLaunch(demo.command, { cwd: dirname(installedFile('stdioscope.js')) });
  return workspace.launch(spec, { timeoutMs: TIMEOUT_MS });
}

/** Names a run of a demo, however it was started, and offers its tabs the other demos. False for any other run. */
export function markDemo(capture: OpenCapture): boolean {
  const demo = demos.find(({ command }) => command.at(-1) === capture.run?.spec.args.at(-1));
  if (!demo) return false;
  capture.publish('demo', demo.id);
  if (capture.isInLibrary) capture.rename(`Demo: ${demo.title}`);
  return true;
}
