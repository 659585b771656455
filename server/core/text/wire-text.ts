/**
 * Wire text is a string that stands for exact bytes. Valid UTF-8 is decoded, with any BOM kept, and each other byte
 * becomes a lone surrogate from U+DC80 to U+DCFF, as in Python's `surrogateescape`. Regular expressions and
 * `JSON.parse` work on it, and it converts back without loss.
 */

const ESCAPE_BASE = 0xdc00;
const NON_ASCII = /[\u0080-\uffff]/;
const INVALID_BYTES = /[\udc80-\udcff]+/u;
const ALL_INVALID_BYTES = /[\udc80-\udcff]+/gu;
const MAX_ARGUMENTS = 8192;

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

  const units = new Uint16Array(bytes.length);
  let size = 0;
  for (let at = 0; at < bytes.length;) {
    const length = sequenceLength(bytes, at);
    const lead = bytes[at++] ?? 0;
    let point = length === 0 ? ESCAPE_BASE + lead : length === 1 ? lead : lead & (0x7f >> length);
    for (let taken = 1; taken < length; taken++) point = (point << 6) | ((bytes[at++] ?? 0) & 0x3f);
    if (length === 4) units[size++] = 0xd7c0 + (point >> 10);
    units[size++] = length === 4 ? 0xdc00 + (point & 0x3ff) : point;
  }
  let text = '';
  for (let at = 0; at < size; at += MAX_ARGUMENTS) {
    text += String(
      Reflect.apply(String.fromCharCode, undefined, units.subarray(at, Math.min(size, at + MAX_ARGUMENTS))),
    );
  }
  return text;
}

export function toBytes(text: string): Uint8Array {
  const bytes = encoder.encode(text);
  if (!INVALID_BYTES.test(text)) return bytes;

  // The encoder wrote three bytes for each character that stands for one, so this closes them up in place.
  let size = 0;
  for (let at = 0, from = 0; at < text.length; at++) {
    const point = text.codePointAt(at) ?? 0;
    const length = point < 0x80 ? 1 : point < 0x800 ? 2 : point < 0x10000 ? 3 : 4;
    if (point >= 0xdc80 && point <= 0xdcff) bytes[size++] = point - ESCAPE_BASE;
    else for (let copied = 0; copied < length; copied++) bytes[size++] = bytes[from + copied] ?? 0;
    from += length;
    if (length === 4) at++;
  }
  return bytes.slice(0, size);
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
