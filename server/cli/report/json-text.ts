import { INVISIBLE } from '../../core/text/visible.ts';

/** `JSON.stringify` lets through some characters that a terminal acts on. */
export function formatJson(value: unknown): string {
  return JSON.stringify(value, undefined, 2).replaceAll(INVISIBLE, (character) =>
    character === '\n' ? character : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
