import type { FollowedCapture } from './followed-capture.ts';
import { isImported, libraryIdOf } from './library-files.ts';

/** Whether it was recorded on this machine for this user. Any other may name a command that nobody here chose. */
export function isOwnCapture({ file, analysis }: FollowedCapture): boolean {
  return libraryIdOf(file) !== undefined && !isImported(file) && analysis.header.redacted === undefined;
}
