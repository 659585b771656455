import { createWriteStream, openSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { messageOf, UserError } from '../core/user-error.ts';
import { onInterrupt } from '../process/interrupt.ts';
import { FollowedCapture } from '../store/followed-capture.ts';
import { isSameFile, statOf } from '../store/paths.ts';

async function isRecording(file: string): Promise<boolean> {
  const followed = await FollowedCapture.open(file).catch(() => undefined);
  followed?.close();
  return followed !== undefined && followed.analysis.header.redacted === undefined;
}

/** Refuses, before any work is done, an output that cannot be written, or that would replace a recording. */
export async function checkOutput(out: string, original: string): Promise<void> {
  if (!statOf(dirname(out))?.isDirectory()) throw new UserError(`Cannot write ${out}: its folder does not exist.`);
  const target = statOf(out);
  if (!target) return;
  if (!target.isFile()) throw new UserError(`${out} is a folder or a device. Name a file, or "-" for stdout.`);
  if (isSameFile(out, original)) {
    throw new UserError(`${out} is the capture itself, which is never overwritten. Choose another name.`);
  }
  if (await isRecording(out))
    throw new UserError(`${out} is another recording, which is never overwritten. Choose another name.`);
}

/** The file appears whole or not at all. */
export async function writeWhole(out: string, contents: Iterable<string | Uint8Array>): Promise<void> {
  const partial = join(dirname(out), `.stdioscope-${process.pid}.partial`);
  const discard = () => rm(partial, { force: true }).catch(() => {});
  const forgetInterrupt = onInterrupt(discard);
  try {
    await pipeline(contents, createWriteStream('', { fd: openSync(partial, 'w') }));
    await rename(partial, out);
  } catch (error) {
    await discard();
    throw new UserError(`Cannot write ${out}. ${messageOf(error).replaceAll(partial, out)}`);
  } finally {
    forgetInterrupt();
  }
}
