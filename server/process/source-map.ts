import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { AnyMap, type TraceMap } from '@jridgewell/trace-mapping';

/** Where a JavaScript file says that its source map is. */
export function mapLinkOf(text: string): string | undefined {
  return [...text.matchAll(/^\/\/# sourceMappingURL=(\S+)/gm)].at(-1)?.[1];
}

export function readLinkedMap(file: string, link: string): TraceMap {
  const base = pathToFileURL(file);
  if (link.startsWith('data:'))
    return AnyMap(Buffer.from(link.slice(link.indexOf(',')), 'base64').toString(), base.href);
  const url = new URL(link, base);
  return AnyMap(readFileSync(url, 'utf8'), url.href);
}
