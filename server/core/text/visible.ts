import { invalidByteOf } from './wire-text.ts';

/** Controls, direction and zero-width marks, line separators, the BOM, and bytes that are not UTF-8. */
export const INVISIBLE = /[\p{Cc}\p{Cs}\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ufeff]/gu;

const CONTROL_PICTURES = 0x2400;

/** How one character that matches `INVISIBLE` is drawn. */
export function symbolFor(character: string): string {
  const code = character.charCodeAt(0);
  if (code < 0x20) return String.fromCharCode(CONTROL_PICTURES + code);
  if (code === 0x7f) return '␡';
  if (code === 0xfeff) return '‹BOM›';
  const byte = invalidByteOf(character);
  const hex = (byte ?? code).toString(16).toUpperCase();
  return byte === undefined ? `‹U+${hex.padStart(4, '0')}›` : `‹${hex}›`;
}

/** Wire text that is safe to print on one line, with every invisible character drawn. */
export function visible(text: string): string {
  return text.replaceAll(INVISIBLE, symbolFor);
}
