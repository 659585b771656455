import { closeSync, fstatSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import type { ReadFile } from '../core/capture/capture.ts';
import { extract, isHtml } from '../core/capture/embedded.ts';
import { messageOf, UserError } from '../core/user-error.ts';

const MAX_HTML_BYTES = 500e6;

/** The bytes of a capture, in its own file or inside a shared page. */
export interface CaptureBytes {
  isEmbedded: boolean;
  size(): number;
  read: ReadFile;
  close(): void;
}

function fileBytes(file: string): CaptureBytes {
  let descriptor: number | undefined = openSync(file, 'r');
  return {
    isEmbedded: false,
    size: () => (descriptor === undefined ? 0 : fstatSync(descriptor).size),
    read(position, length) {
      const buffer = Buffer.allocUnsafe(length);
      return buffer.subarray(0, descriptor === undefined ? 0 : readSync(descriptor, buffer, 0, length, position));
    },
    close() {
      if (descriptor !== undefined) closeSync(descriptor);
      descriptor = undefined;
    },
  };
}

function embeddedBytes(file: string, size: number): CaptureBytes {
  if (size > MAX_HTML_BYTES) throw new UserError('It is past the limit of 500 MB for a shared page.');
  const bytes = extract(readFileSync(file, 'utf8'));
  return {
    isEmbedded: true,
    size: () => bytes.length,
    read: (position, length) => bytes.subarray(position, position + length),
    close() {},
  };
}

export function openCaptureBytes(file: string): CaptureBytes {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats) throw new UserError('There is no such file.');
    if (!stats.isFile()) throw new UserError(stats.isDirectory() ? 'It is a folder.' : 'It is not an ordinary file.');
    const bytes = fileBytes(file);
    if (!isHtml(bytes.read(0, 256))) return bytes;
    bytes.close();
    return embeddedBytes(file, stats.size);
  } catch (error) {
    throw unreadable(file, error);
  }
}

export function unreadable(file: string, error: unknown): UserError {
  return new UserError(`Cannot read ${file}. ${messageOf(error)}`, { cause: error });
}
