import { outsideEscape } from './decodings.ts';
import { guessCredentials } from './detector.ts';
import type { Find } from './options.ts';
import { isEncodedMedia } from './placeholders.ts';
import type { Span } from './span.ts';
import type { Role } from './zones.ts';

/** A part of a line that can be replaced without changing the line's JSON structure. */
export interface Region extends Span {
  role: Role;
  /** A string's region lies between its quotes. */
  form: 'text' | 'string' | 'key' | 'number';
  /** The key that a value stands under. */
  key: string;
}

/** An id or a version is touched only when it holds something long enough to be a real secret. */
const SHORTEST_IN_ENVELOPE = 16;
const METHOD_NAME = /^[A-Za-z$]+(?:\/[A-Za-z_]+)+$/;
const SHORTEST_KEY = 24;
const MAY_HOLD_KEY = /[a-z][A-Z]/;
/** Longer noise in content is an attachment. */
const LONGEST_KEY = 512;

/** The part of a find that can be cut out of a region: all of a number, and whole escapes of a string. */
function clip(text: string, { start, end, kind }: Find, region: Region): Find {
  if (region.form === 'number') return { start: region.start, end: region.end, kind };
  let [from, to] = [Math.max(start, region.start), Math.min(end, region.end)];
  if (region.form !== 'text')
    return { start: outsideEscape(text, from, 'forwards'), end: outsideEscape(text, to, 'backwards'), kind };
  // The padding around a value that runs over several lines is no part of it.
  while (from < to && text[from] === ' ') from++;
  while (from < to && text[to - 1] === ' ') to--;
  return { start: from, end: to, kind };
}

/** Deals finds out to regions. Both have to be in order. */
export function clipper(text: string, finds: readonly Find[]): (region: Region) => Find[] {
  let first = 0;
  return (region) => {
    while ((finds[first]?.end ?? Infinity) <= region.start) first++;
    const inside: Find[] = [];
    for (let at = first, find = finds[at]; find && find.start < region.end; find = finds[++at])
      inside.push(clip(text, find, region));
    return inside;
  };
}

/** A string of content that is too long or too wordy to be one credential. */
export function isPassage(text: string, { role, form, start, end }: Region): boolean {
  if (role !== 'content' || form !== 'string' || end - start < SHORTEST_KEY) return false;
  return end - start > LONGEST_KEY || /[^!-~]/.test(text.slice(start, end));
}

/** Words that only look like keys, except where noise belongs: in an id or an attachment. */
export function guessesIn(text: string, region: Region): Find[] {
  const { start, end, role, key } = region;
  if (end - start < SHORTEST_KEY || role === 'envelope') return [];
  const value = text.slice(start, end);
  if (!MAY_HOLD_KEY.test(value)) return [];
  if (role === 'content' && isEncodedMedia(key, value)) return [];
  return guessCredentials(value)
    .filter((guess) => role !== 'content' || guess.end - guess.start <= LONGEST_KEY)
    .map((guess) => clip(text, { ...guess, start: start + guess.start, end: start + guess.end }, region));
}

/** Tells the finds that match by chance, in a region where removing them would do harm. */
export function coincidencesIn(text: string, { start, end, role, key }: Region): (find: Find) => boolean {
  const value = text.slice(start, end);
  const isAttachment = role === 'content' && value.length > LONGEST_KEY && isEncodedMedia(key, value);
  return (find) => {
    const length = find.end - find.start;
    if (length <= 0) return true;
    // Enough random letters spell the prefix of some provider's key.
    if (isAttachment) return find.kind === 'credential' && length < value.length;
    return role === 'envelope' && (METHOD_NAME.test(value) || (find.kind !== 'email' && length < SHORTEST_IN_ENVELOPE));
  };
}
