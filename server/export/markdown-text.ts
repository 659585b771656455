import { visible } from '../core/text/visible.ts';

/** More backticks than the text has in a row, so that nothing in it can end the code. */
function fenceFor(text: string, shortest: number): string {
  return '`'.repeat(Math.max(shortest, ...(text.match(/`+/g) ?? []).map((run) => run.length + 1)));
}

export function codeSpan(text: string): string {
  const fence = fenceFor(text, 1);
  const padding = fence.length > 1 ? ' ' : '';
  return fence + padding + visible(text) + padding + fence;
}

export function codeBlock(lines: readonly string[]): string {
  const text = lines.map(visible).join('\n');
  const fence = fenceFor(text, 3);
  return `${fence}text\n${text}\n${fence}`;
}

/** A finding's words, in which backticks enclose code. Nothing else in them becomes markup, a link or a mention. */
export function prose(text: string): string {
  return text
    .split(/`([^`]+)`/)
    .map((part, index) => (index % 2 ? codeSpan(part) : escaped(visible(part))))
    .join('');
}

/** A site links an address, a mention or an issue number even when it is escaped, and never inside code. */
function escaped(text: string): string {
  return text
    .split(/((?:https?:\/\/|www\.|@|#(?=\d))[^\s`]*[\w/])/)
    .map((part, index) => (index % 2 ? codeSpan(part) : part.replaceAll(/[\\`*_[\]<>&~|$]/g, '\\$&')))
    .join('');
}
