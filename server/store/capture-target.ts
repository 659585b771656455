import { existsSync, rmSync, statSync } from 'node:fs';
import { FORMAT_NAME } from '../core/capture/format.ts';
import { UserError } from '../core/user-error.ts';
import { openCaptureBytes } from './capture-bytes.ts';
import { sideFileOf } from './side-file.ts';

const OPENING = `{"format":"${FORMAT_NAME}"`;

export const CAPTURE_NAME = /\.(?:jsonl|html?)$/i;

export function isCaptureFile(file: string): boolean {
  if (!existsSync(file) || !statSync(file).isFile()) return false;
  const bytes = openCaptureBytes(file);
  const start = new TextDecoder().decode(bytes.read(0, 64));
  bytes.close();
  return !bytes.isEmbedded && start.startsWith(OPENING);
}

/** Makes way for a capture at a path that the user named. Only an earlier capture, or an empty file, is replaced. */
export function clearTarget(file: string): void {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (stats && !((stats.isFile() && stats.size === 0) || isCaptureFile(file))) {
    throw new UserError('It exists and is not a capture, so it is left as it is.');
  }
  for (const earlier of [file, sideFileOf(file)]) rmSync(earlier, { force: true });
}
