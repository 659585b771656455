import { isUtf8 } from 'node:buffer';
import type { Stream } from '../core/capture/format.ts';

// oxlint-disable-next-line no-control-regex -- what a JSON string cannot hold as it is
const NEEDS_ESCAPE = /[\0-\x1f"\\]/;

/**
 * The bytes of `encodeRecord` for a chunk, several times faster. JSON escapes only ASCII, so UTF-8 can pass through
 * it as Latin-1, a character for a byte, with no decoding. Base64 and most of a large message need no escapes at all.
 */
export function encodeChunk(t: number, stream: Stream, bytes: Buffer): Buffer {
  const isText = isUtf8(bytes);
  const content = bytes.toString(isText ? 'latin1' : 'base64');
  const quoted = isText && NEEDS_ESCAPE.test(content) ? JSON.stringify(content) : `"${content}"`;
  return Buffer.from(`{"t":${t},"stream":"${stream}","${isText ? 'text' : 'base64'}":${quoted}}\n`, 'latin1');
}
