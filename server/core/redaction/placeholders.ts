import { byteLength, findInvalidBytes } from '../text/wire-text.ts';
import type { RemovalKind } from './options.ts';

/** Later values share a placeholder without a number, which bounds the memory. */
const NUMBERED_VALUES = 1_000_000;
const INVALID_BYTE = '\udcff';
const VALID_ESCAPE = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/g;
// oxlint-disable-next-line no-control-regex -- JSON forbids these characters in a string
const [FORBIDDEN_IN_STRING, CONTROL] = [/["\\\0-\u001f]/, /[\0-\b\v-\u001f]/];
const SCHEME = /^(?:file:\/\/\/|https?:\/\/)/;

export const PLACEHOLDER = /^(?:file:\/\/\/|https?:\/\/)?REDACTED[-+][a-z]+[-+\d]*$/;

/**
 * Numbers values in the order they are met, so a placeholder says nothing about its value. Its characters mean nothing
 * to JSON, a URL or a shell.
 */
export class Placeholders {
  readonly #byValue = new Map<number, string>();

  of(valueId: number, kind: RemovalKind): string {
    const known = this.#byValue.get(valueId);
    if (known !== undefined || this.#byValue.size === NUMBERED_VALUES) return known ?? `REDACTED-${kind}`;
    const placeholder = ['REDACTED', kind, this.#byValue.size + 1].join('-');
    this.#byValue.set(valueId, placeholder);
    return placeholder;
  }
}

/** Whether a value is the base64 of an image, a sound or a binary resource. */
export function isEncodedMedia(key: string, value: string): boolean {
  return (key === 'data' || key === 'blob') && value.length % 4 === 0 && !/[^A-Za-z\d+/=]/.test(value);
}

/** A placeholder for a whole value, in the format that the protocol's schemas ask of that value. */
export function inFormatOf(value: string, key: string, placeholder: string): string {
  if (key === 'uri' || key === 'url') return (SCHEME.exec(value)?.[0] ?? '') + placeholder;
  if (!isEncodedMedia(key, value)) return placeholder;
  return placeholder.replaceAll('-', '+').padEnd(Math.ceil(placeholder.length / 4) * 4, '+');
}

/** What was wrong with removed text, and nothing more of it, so that its line keeps its fault. */
export function faultIn(removed: string, isInJsonString: boolean): string {
  const invalid = findInvalidBytes(removed) ? INVALID_BYTE : '';
  if (!isInJsonString || !FORBIDDEN_IN_STRING.test(removed)) return invalid;
  const forbidden = FORBIDDEN_IN_STRING.exec(removed.replace(VALID_ESCAPE, ''))?.[0] ?? '';
  return invalid + (forbidden === '\\' ? '\\?' : forbidden);
}

/** All that a structure-only export says about a piece of text. */
export function describeText(text: string): string {
  const bytes = byteLength(text);
  const encoding = findInvalidBytes(text) ? 'Non-UTF-8' : bytes === text.length ? 'ASCII' : 'UTF-8';
  return `${encoding} text${CONTROL.test(text) ? ' with control characters' : ''}, ${bytes} byte${bytes === 1 ? '' : 's'}`;
}
