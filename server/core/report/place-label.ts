import type { SourceFrame } from '../capture/source-event.ts';

/** `file:line`, with the file relative to `folder` when it is inside it. */
export function placeLabel({ file, line }: SourceFrame, folder: string): string {
  const isInside = folder !== '' && file.startsWith(folder) && /^[\\/]/.test(file.slice(folder.length));
  return `${isInside ? file.slice(folder.length + 1) : file}:${line}`;
}
