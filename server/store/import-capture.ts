import { createWriteStream } from 'node:fs';
import { rename, rm, writeFile } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { UserError } from '../core/user-error.ts';
import { openCaptureBytes } from './capture-bytes.ts';
import { newCaptureFile } from './data-folder.ts';
import { readHeader, reasonOf } from './glance.ts';
import { importsFolder, writeName } from './library-files.ts';

/** Keeps a capture, or the one inside a shared page, in the library. Returns its file. A refused one leaves nothing. */
export async function importCapture(contents: Readable, name: string): Promise<string> {
  const file = newCaptureFile(importsFolder());
  const partial = `${file}.partial`;
  try {
    await pipeline(contents, createWriteStream(partial, { mode: 0o600 }));
    readHeader(partial);
    const bytes = openCaptureBytes(partial);
    if (bytes.isEmbedded) await writeFile(partial, bytes.read(0, bytes.size()));
    bytes.close();
    writeName(file, name);
    await rename(partial, file);
    return file;
  } catch (error) {
    await rm(partial, { force: true });
    throw new UserError(`Cannot open ${name}. ${reasonOf(error)}`);
  }
}
