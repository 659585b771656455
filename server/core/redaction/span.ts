/** Indexes into a string. `end` is past the last character. */
export interface Span {
  start: number;
  end: number;
}

export function spanOf(match: RegExpExecArray): Span {
  return { start: match.index, end: match.index + match[0].length };
}

/** The span of a match's first group, which has to end where the match does. */
export function tailOf(match: RegExpExecArray): Span {
  const end = match.index + match[0].length;
  return { start: end - (match[1] ?? match[0]).length, end };
}

/** What a sticky pattern matches at an index, or the empty string. */
export function matchAt(pattern: RegExp, text: string, index: number): string {
  pattern.lastIndex = index;
  return pattern.exec(text)?.[0] ?? '';
}

/** Every match of a global pattern that never matches the empty string. Unlike `matchAll`, it does not copy the pattern. */
export function matchesOf(pattern: RegExp, text: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) matches.push(match);
  return matches;
}

/** In order, with overlapping spans joined under the longest one's details. Of equals, the first given wins. */
export function mergeSpans<T extends Span>(spans: readonly T[]): T[] {
  const merged: T[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const last = merged.at(-1);
    if (!last || span.start >= last.end) merged.push(span);
    else if (span.end > last.end) {
      const longest = span.end - span.start > last.end - last.start ? span : last;
      merged[merged.length - 1] = { ...longest, start: last.start, end: span.end };
    }
  }
  return merged;
}
