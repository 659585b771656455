import type { SourceFrame } from '../../core/capture/source-event.ts';
import { findCredentials } from '../../core/redaction/credentials.ts';
import { linesOf } from './source-file.ts';
import type { Place } from './source-maps.ts';

const CONTEXT_LINES = 2;
const MAX_LINE_LENGTH = 160;
/** A private key that begins this far above the snippet is still recognised. */
const SCANNED_LINES = 60;

const blankOut = (secret: string): string => secret.replaceAll(/[^\n]/g, '•');

/** Keeps every character in its place. */
function mask(text: string, secrets: readonly string[]): string {
  let [masked, from] = ['', 0];
  for (const { start, end } of findCredentials(text)) {
    masked += text.slice(from, start) + blankOut(text.slice(start, end));
    from = end;
  }
  return secrets.reduce((result, secret) => result.replaceAll(secret, blankOut), masked + text.slice(from));
}

/** Of a minified line, the part around a column. */
function clip(line: string, column: number): string {
  const start = column < MAX_LINE_LENGTH ? 0 : column - MAX_LINE_LENGTH / 2;
  const end = start + MAX_LINE_LENGTH;
  return (start > 0 ? '…' : '') + line.slice(start, end) + (end < line.length ? '…' : '');
}

/** A place with the lines around it. They go into the capture and into CI logs, so credentials are masked first. */
export function withSnippet({ text, ...frame }: Place, secrets: readonly string[]): SourceFrame {
  const all = linesOf(text?.trimEnd() ?? '');
  if (text === undefined || frame.line > all.length) return frame;

  const firstLine = Math.max(1, frame.line - CONTEXT_LINES);
  const firstScanned = Math.max(1, frame.line - SCANNED_LINES);
  const scanned = all.slice(firstScanned - 1, frame.line + SCANNED_LINES).join('\n');
  const lines = linesOf(mask(scanned, secrets))
    .slice(firstLine - firstScanned, frame.line + CONTEXT_LINES + 1 - firstScanned)
    .map((line, index) => clip(line, firstLine + index === frame.line ? (frame.column ?? 0) : 0));
  return { ...frame, snippet: { firstLine, lines } };
}
