import { closeSync, openSync, readSync } from 'node:fs';

/** A script's `#!` line: the interpreter, and the rest as written. It throws when the file cannot be read. */
export function readShebang(file: string): { interpreter: string; rest: string } | undefined {
  const head = Buffer.alloc(256);
  const descriptor = openSync(file, 'r');
  try {
    readSync(descriptor, head);
  } finally {
    closeSync(descriptor);
  }
  const [, interpreter, rest = ''] = /^#!\s*(\S+)([^\n]*)/.exec(head.toString()) ?? [];
  return interpreter === undefined ? undefined : { interpreter, rest };
}
