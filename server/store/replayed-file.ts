import { basename, dirname, resolve } from 'node:path';
import { capturesFolder } from './data-folder.ts';
import type { FollowedCapture } from './followed-capture.ts';
import { isOwnCapture } from './own-capture.ts';

/** How a new capture names the one that it replays. One with a `file` of its own may travel, so it holds no path. */
export function replayReference(replayed: string, file: string | undefined): string {
  const isApart = file === undefined && dirname(resolve(replayed)) !== resolve(capturesFolder());
  return isApart ? resolve(replayed) : basename(replayed);
}

/** Where to look for the capture that this one replays. Someone else's capture can point only beside itself or into the data folder. */
export function replayedFiles(followed: FollowedCapture): string[] {
  const { replayOf } = followed.analysis.header;
  if (replayOf === undefined) return [];
  const folder = dirname(followed.file);
  if (isOwnCapture(followed)) return [resolve(folder, replayOf)];
  return [folder, capturesFolder()].map((candidate) => resolve(candidate, basename(replayOf)));
}
