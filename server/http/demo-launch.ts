import { dirname } from 'node:path';
import { UserError } from '../core/user-error.ts';
import { demos } from '../demo/catalog.ts';
import { installedFile } from '../process/installed-file.ts';
import { type LaunchSpec, shellLaunch } from '../process/launch-spec.ts';
import type { OpenCapture } from './open-capture.ts';

export function demoLaunch(id: string): LaunchSpec {
  const demo = demos.find((known) => known.id === id);
  if (!demo)
    throw new UserError(`There is no demo called ${id}. Choose from ${demos.map((known) => known.id).join(', ')}.`);
  return shellLaunch(demo.command, { cwd: dirname(installedFile('stdioscope.js')) });
}

/** Names a run of a demo, however it was started, and offers its tabs the other demos. False for any other run. */
export function markDemo(capture: OpenCapture): boolean {
  const demo = demos.find(({ command }) => command.at(-1) === capture.run?.spec.args.at(-1));
  if (!demo) return false;
  capture.publish('demo', demo.id);
  if (capture.isInLibrary) capture.rename(`Demo: ${demo.title}`);
  return true;
}
