import type { Stream } from '../capture/format.ts';
import { type Span } from '../framing/line.ts';
import { type Exchange, exchangeName } from '../protocol/exchange.ts';
import type { Message } from '../protocol/message.ts';
import { findCredentials } from '../redaction/credentials.ts';
import { formatCount } from '../text/count.ts';
import { visible } from '../text/visible.ts';
import type { Excerpt } from './finding.ts';

const MASK = '•••';
const QUOTED_CHARACTERS = 100;
const CONTEXT_CHARACTERS = 60;
const MARKED_CHARACTERS = 160;
/** A credential is recognised only whole, so more is searched than is shown. */
const SEARCHED_CHARACTERS = 2000;
// oxlint-disable-next-line no-control-regex -- these are the escapes that terminals act on
const TERMINAL_ESCAPE = /\u001b(?:\[[0-?]*[ -/]*[@-~]|\][^\u0007\u001b]*(?:\u0007|\u001b\\)|[ -/]*[0-~])/g;

/** `text` from `start` to `end`, without any credential that reaches into that part. */
function masked(text: string, start = 0, end = text.length): string {
  const from = Math.max(0, start - SEARCHED_CHARACTERS);
  let shown = '';
  let at = start;
  for (const found of findCredentials(text.slice(from, end + SEARCHED_CHARACTERS))) {
    if (found.end + from <= at || found.start + from >= end) continue;
    shown += text.slice(at, Math.max(at, found.start + from)) + MASK;
    at = Math.min(end, found.end + from);
  }
  return shown + text.slice(at, end);
}

/** Moves a cut out of the middle of a surrogate pair. */
function boundary(text: string, index: number): number {
  return (text.codePointAt(index - 1) ?? 0) > 0xffff ? index - 1 : index;
}

function clipped(text: string, start: number, end: number, limit: number): string {
  return end - start > limit ? `${masked(text, start, boundary(text, start + limit))}…` : masked(text, start, end);
}

/** Captured text as code within a sentence: short, on one line, and without credentials. */
export function quote(text: string, limit = QUOTED_CHARACTERS): string {
  return `\`${visible(clipped(text, 0, text.length, limit)).replaceAll('`', "'")}\``;
}

export function withoutEscapes(text: string): string {
  return text.includes('\u001b') ? text.replaceAll(TERMINAL_ESCAPE, '') : text;
}

export function excerptOf({ line: { text }, start, end }: Span): Excerpt {
  const from = boundary(text, Math.max(0, start - CONTEXT_CHARACTERS));
  return {
    before: (from > 0 ? '…' : '') + masked(text, from, start),
    marked: clipped(text, start, end, MARKED_CHARACTERS),
    after: end - start > MARKED_CHARACTERS ? '' : clipped(text, end, text.length, CONTEXT_CHARACTERS),
  };
}

export const nameOf = (exchange: Pick<Exchange, 'method' | 'subject'>): string => quote(exchangeName(exchange));

/** "stdout line 3". */
export const where = ({ stream, line }: { stream: Stream; line: number }): string => `${stream} line ${line}`;

export const plural = (count: number, noun: string): string => `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;

/** "a, b and c". */
export function listed(items: readonly string[], conjunction = 'and'): string {
  return items.length <= 1 ? items.join('') : `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}`;
}

export function duration(microseconds: number): string {
  const seconds = microseconds / 1e6;
  if (seconds < 1) return `${Math.round(seconds * 1000)} ms`;
  return seconds < 5400 ? `${Number(seconds.toFixed(seconds < 10 ? 1 : 0))} s` : `${Math.round(seconds / 3600)} h`;
}

/** Joins the parts that are there. */
export const sentences = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(' ');

/** A message as the subject of a sentence: "The reply to `tools/list`". */
export function subjectOf({ kind, method, exchange, frame }: Message): string {
  if (method !== undefined) return `The ${kind} ${quote(method)}`;
  return exchange ? `The reply to ${nameOf(exchange)}` : `The message on ${where(frame.line)}`;
}
