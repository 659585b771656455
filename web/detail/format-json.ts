import { format } from 'jsonc-parser';
import { unescapeLetters } from '../../server/core/view/unescape-letters.ts';

/** Indents JSON, whole or cut short, without parsing it: numbers keep every digit, and keys their order. */
export function formatJson(json: string): string {
  const parts: string[] = [];
  let done = 0;
  // The library's own `applyEdits` copies the text once for each edit.
  for (const { offset, length, content } of format(json, undefined, { insertSpaces: true, tabSize: 2, eol: '\n' })) {
    parts.push(json.slice(done, offset), content);
    done = offset + length;
  }
  return unescapeLetters(parts.join('') + json.slice(done));
}
