/** What an export puts in the place of text. In base64 it is spelled and padded with plus signs. */
export const PLACEHOLDERS = /REDACTED(?:-[a-z]+(?:-\d+)?|\+[a-z]+\+*\d*\+*)/g;

export const holdsPlaceholder = (text: string): boolean => text.search(PLACEHOLDERS) !== -1;

/** Whether an export may have removed a value, which is then unknown, and so no difference. It writes 0 for a number. */
export function mayBeRemoved(value: unknown): boolean {
  return value === 0 || (typeof value === 'string' && holdsPlaceholder(value));
}
