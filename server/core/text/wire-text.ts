/**
 * Wire text is a string that stands for exact bytes. Valid UTF-8 is decoded, with any BOM kept, and each other byte
 * becomes a lone surrogate from U+DC80 to U+DCFF, as in Python's `surrogateescape`. Regular expressions and
 * `JSON.parse` work on it, and it converts back without loss.
 */

const ESCAPE_BASE = 0xdc00;
const NON_ASCII = /[\u0080-\uffff]/;
const INVALID_BYTES = /[\udc80-\udcff]+/u;
const ALL_INVALID_BYTES = /[\udc80-\udcff]+/gu;
const AROUND_INVALID_BYTES = /([\udc80-\udcff]+)/u;

const encoder = new TextEncoder();
const scratch = new Uint8Array(1 << 16);
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** The length of the well-formed UTF-8 sequence at `at`, or 0 when there is none. */
function sequenceLength(bytes: Uint8Array, at: number): number {
  const lead = bytes[at] ?? 0;
  if (lead < 0x80) return 1;
  if (lead < 0xc2 || lead > 0xf4) return 0;
  const second = bytes[at + 1] ?? 0;
  const lowest = lead === 0xe0 ? 0xa0 : lead === 0xf0 ? 0x90 : 0x80;
  const highest = lead === 0xed ? 0x9f : lead === 0xf4 ? 0x8f : 0xbf;
  if (second < lowest || second > highest) return 0;
  const length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  for (let next = 2; next < length; next++) {
    if (((bytes[at + next] ?? 0) & 0xc0) !== 0x80) return 0;
  }
  return length;
}

export function toWireText(bytes: Uint8Array): string {
  const decoded = decoder.decode(bytes);
  if (!decoded.includes('\ufffd')) return decoded;

  const parts: string[] = [];
  let runStart = 0;
  for (let at = 0; at < bytes.length;) {
    const length = sequenceLength(bytes, at);
    if (length === 0) {
      if (at > runStart) parts.push(decoder.decode(bytes.subarray(runStart, at)));
      parts.push(String.fromCharCode(ESCAPE_BASE + (bytes[at] ?? 0)));
      runStart = at + 1;
    }
    at += length || 1;
  }
  parts.push(decoder.decode(bytes.subarray(runStart)));
  return parts.join('');
}

export function toBytes(text: string): Uint8Array {
  if (!INVALID_BYTES.test(text)) return encoder.encode(text);

  const bytes = new Uint8Array(byteLength(text));
  let size = 0;
  for (const [index, part] of text.split(AROUND_INVALID_BYTES).entries()) {
    if (index % 2 === 0) {
      const encoded = encoder.encode(part);
      bytes.set(encoded, size);
      size += encoded.length;
    } else {
      for (let at = 0; at < part.length; at++) bytes[size++] = part.charCodeAt(at) - ESCAPE_BASE;
    }
  }
  return bytes;
}

export function byteLength(text: string): number {
  if (!NON_ASCII.test(text)) return text.length;
  let size = 0;
  for (let at = 0; at < text.length;) {
    const { read, written } = encoder.encodeInto(at === 0 ? text : text.slice(at), scratch);
    at += read;
    size += written;
  }
  // The encoder wrote three bytes for each character that stands for one.
  return INVALID_BYTES.test(text) ? size - 2 * (text.length - text.replaceAll(ALL_INVALID_BYTES, '').length) : size;
}

/** The first run of bytes that are not UTF-8, as indexes into `text`. */
export function findInvalidBytes(text: string): { start: number; end: number } | undefined {
  const match = INVALID_BYTES.exec(text);
  return match ? { start: match.index, end: match.index + match[0].length } : undefined;
}

/** The byte that a character stands for, when it is one that was not UTF-8. */
export function invalidByteOf(character: string): number | undefined {
  return INVALID_BYTES.test(character) ? character.charCodeAt(0) - ESCAPE_BASE : undefined;
}

export function joinBytes(parts: readonly Uint8Array[]): Uint8Array {
  if (parts.length === 1 && parts[0]) return parts[0];
  const joined = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let size = 0;
  for (const part of parts) {
    joined.set(part, size);
    size += part.length;
  }
  return joined;
}
