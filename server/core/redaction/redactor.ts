import type { Block } from './block-cutter.ts';
import { asWritten, decodingsOf, narrowed, outsideEscape, unescaped, without } from './decodings.ts';
import { Detector, guessCredentials } from './detector.ts';
import { Echoes } from './echoes.ts';
import type { FingerprintSet } from './evidence.ts';
import type { JsonWalker, Region } from './json-walker.ts';
import type { Find, RedactionOptions, Removal, RemovalKind } from './options.ts';
import { describeText, faultIn, inFormatOf, isEncodedMedia, PLACEHOLDER, Placeholders } from './placeholders.ts';
import { isOrdinary } from './secret-names.ts';
import { mergeSpans, type Span } from './span.ts';
import { valueIdOf } from './words.ts';
import type { Role } from './zones.ts';

/** An id or a version is touched only when it holds something long enough to be a real secret. */
const SHORTEST_IN_ENVELOPE = 16;
const NONE: readonly Find[] = [];
const SHORTEST_GUESS = 24;
/** Longer noise in content is an attachment. */
const LONGEST_GUESS_IN_CONTENT = 512;
/** Longer media in a log is noise, and goes as such. */
const LONGEST_ECHOED_MEDIA = 4096;
const SHORTEST_PASSAGE = 24;
const ENVELOPE_WORD = /^[\w$/.:-]{1,64}$/;
const METHOD_NAME = /^[A-Za-z$]+(?:\/[A-Za-z_]+)+$/;
/** Text that only frames messages. */
const FRAMING = /^(?:[\s[\],]*|content-length: *\d+|content-type: *application\/[a-z-]+(?:; *charset=utf-?8)?)$/i;
/** A byte order mark, in UTF-8 or UTF-16, is a fault that has to stay. */
const BYTE_ORDER_MARK = /^(?:\ufeff|\udcff\udcfe|\udcfe\udcff\0?)/;

/** Decides what goes. It has to `learn` from everything before it is asked, since an echo may precede its value. */
export class Redactor {
  readonly detector: Detector;
  readonly #echoes = new Echoes();
  readonly #placeholders = new Placeholders();
  readonly #mode: RedactionOptions['mode'];
  readonly #kept: ReadonlySet<number>;

  constructor(fingerprints: FingerprintSet | undefined, { mode, redact, keep }: RedactionOptions) {
    this.detector = new Detector(fingerprints, redact);
    this.#mode = mode;
    this.#kept = new Set(keep);
  }

  learn(block: Block, walker: JsonWalker): void {
    if (this.#mode === 'structure-only') return;
    const { text } = narrowed(block.text);
    const passages: Span[] = [];
    const plain: string[] = [];
    for (const region of walker.walk(text)) {
      const { role, form, key } = region;
      if (role !== 'secret' && role !== 'content') continue;
      const value = unescaped(text.slice(region.start, region.end));
      if (role === 'secret' && form === 'string' && value.length >= 6) this.detector.learn(value, 'credential');
      const isAttachment = value.length > LONGEST_ECHOED_MEDIA && isMedia(role, key, value);
      const readings = isAttachment ? [] : decodingsOf(value);
      if (this.#mode === 'default' && !PLACEHOLDER.test(value)) this.#echoes.learn(readings);
      if (!isPassage(text, region)) continue;
      passages.push(region);
      plain.push(readings.at(-1)?.text ?? '');
    }
    // Content is most of a large capture, so it is searched in one reading, not in each.
    const around = decodingsOf(narrowed(block.before).text + without(text, passages).text);
    this.detector.learnFrom([...around, asWritten(plain.join('\n'))]);
  }

  /** In order, as indexes into `block.text`. None holds a newline or crosses a JSON token. */
  removalsIn(block: Block, walker: JsonWalker): Removal[] {
    const { text, toSource } = narrowed(block.text);
    const regions = walker.walk(text);
    const losesAllContent = this.#mode !== 'keep-content' && this.#kept.size === 0;
    const searched = without(text, losesAllContent ? regions.filter((region) => isPassage(text, region)) : []);
    const before = narrowed(block.before).text;
    const finds = this.detector
      .find(before + searched.text + narrowed(block.after).text)
      .map(({ start, end, kind }) => {
        const span = searched.toSource({ start: start - before.length, end: end - before.length });
        return { start: span.start, end: span.end, kind };
      });
    const removals = this.#removalsOf(text, regions, finds);
    if (text === block.text) return removals;
    return removals.map((removal) => {
      const span = toSource(removal);
      const isWide = block.text.slice(span.start, span.end).includes('\0');
      return {
        ...removal,
        ...span,
        replacement: isWide ? removal.replacement.replaceAll(/./g, '$&\0') : removal.replacement,
      };
    });
  }

  /** The same for one value that stands alone, such as a field of the header. */
  removalsInValue(value: string, role: Role, known: readonly Find[] = []): Removal[] {
    const region: Region = { start: 0, end: value.length, role, form: 'text', key: '' };
    return this.#removalsOf(value, [region], mergeSpans([...this.detector.find(value), ...known]));
  }

  #removalsOf(text: string, regions: readonly Region[], finds: readonly Find[]): Removal[] {
    const removals: Removal[] = [];
    let first = 0;
    for (const region of regions) {
      while ((finds[first]?.end ?? Infinity) <= region.start) first++;
      let last = first;
      while ((finds[last]?.start ?? Infinity) < region.end) last++;
      const inside =
        last === first
          ? NONE
          : finds.slice(first, last).map((find) => ({ ...clip(text, find, region), kind: find.kind }));
      const whole = this.#wholeRemoval(text, region, inside);
      if (whole) removals.push(whole);
      else this.#addParts(text, region, inside, removals);
    }
    return removals;
  }

  /** Why a region goes as a whole, if it does. */
  #kindOf({ role, form }: Region, value: string): RemovalKind | undefined {
    if (role === 'secret' && (this.#mode === 'structure-only' || !isOrdinary(value) || /\d/.test(value)))
      return 'credential';
    if (role === 'content') return this.#mode === 'keep-content' ? undefined : 'content';
    if (this.#mode !== 'structure-only' || (form === 'text' && FRAMING.test(value))) return undefined;
    if (role === 'envelope') return form === 'number' || ENVELOPE_WORD.test(value) ? undefined : 'text';
    return role === 'definition' && form === 'number' ? undefined : 'text';
  }

  #wholeRemoval(text: string, region: Region, [find]: readonly Find[]): Removal | undefined {
    const { form, end } = region;
    const start =
      region.start + (form === 'text' ? (BYTE_ORDER_MARK.exec(text.slice(region.start, end))?.[0].length ?? 0) : 0);
    const value = text.slice(start, end);
    const kind = this.#kindOf(region, value);
    if (!kind || value === '' || PLACEHOLDER.test(value) || (form === 'number' && value === '0')) return undefined;
    const isAllFound = find?.start === start && find.end === end;
    const removal = this.#removal(text, region, { start, end, kind: isAllFound ? find.kind : kind });
    if (!removal || form === 'number') return removal;
    if (kind === 'text' && form === 'text')
      return { ...removal, replacement: describeText(value) + faultIn(value, form, undefined) };
    return { ...removal, replacement: inFormatOf(value, region.key, removal.replacement) };
  }

  #addParts(text: string, region: Region, inside: readonly Find[], removals: Removal[]): void {
    const value = text.slice(region.start, region.end);
    const suspected = this.#suspectedIn(value, region).map(({ start, end, kind }) => ({
      ...clip(text, { start: region.start + start, end: region.start + end }, region),
      kind,
    }));
    if (inside.length + suspected.length === 0) return;
    for (const find of mergeSpans([...inside, ...suspected])) {
      const removal = !isCoincidence(find, region, value) && this.#removal(text, region, find);
      if (removal) removals.push(removal);
    }
  }

  /** What only resembles a key or the user's content, and so goes only where it is out of place. */
  #suspectedIn(value: string, { role, key }: Region): Find[] {
    const mayHoldKey = value.length >= SHORTEST_GUESS && role !== 'envelope' && !isMedia(role, key, value);
    const guesses = mayHoldKey ? guessCredentials(value) : [];
    if (role === 'content') return guesses.filter(({ start, end }) => end - start <= LONGEST_GUESS_IN_CONTENT);
    return role === 'log' && !FRAMING.test(value) ? [...guesses, ...this.#echoes.find(value)] : guesses;
  }

  #removal(text: string, { form, start: regionStart }: Region, { start, end, kind }: Find): Removal | undefined {
    const removed = text.slice(start, end);
    const valueId = valueIdOf(removed, kind);
    if (kind !== 'chosen' && this.#kept.has(valueId)) return undefined;
    const replacement =
      form === 'number' ? '0' : this.#placeholders.of(valueId, kind) + faultIn(removed, form, text[regionStart - 1]);
    return { start, end, kind, replacement, valueId };
  }
}

/** A string of content that is too long or too wordy to be one credential. */
function isPassage(text: string, { role, form, start, end }: Region): boolean {
  if (role !== 'content' || form !== 'string' || end - start < SHORTEST_PASSAGE) return false;
  return end - start > LONGEST_GUESS_IN_CONTENT || /[^!-~]/.test(text.slice(start, end));
}

const isMedia = (role: Role, key: string, value: string) => role === 'content' && isEncodedMedia(key, value);

/** Whether a find matches by chance, in a place where removing it would do harm. */
function isCoincidence({ start, end, kind }: Find, { role, key }: Region, value: string): boolean {
  const length = end - start;
  if (length <= 0) return true;
  // Enough random letters spell the prefix of some provider's key.
  if (isMedia(role, key, value))
    return kind === 'credential' && length < value.length && value.length > LONGEST_GUESS_IN_CONTENT;
  return role === 'envelope' && (METHOD_NAME.test(value) || (kind !== 'email' && length < SHORTEST_IN_ENVELOPE));
}

/** The part of a span that can be cut out of a region: all of a number, and whole escapes of a string. */
function clip(text: string, span: Span, region: Region): Span {
  if (region.form === 'number') return { start: region.start, end: region.end };
  const start = Math.max(span.start, region.start);
  const end = Math.min(span.end, region.end);
  if (region.form === 'text') return { start, end };
  return { start: outsideEscape(text, start, 'forwards'), end: outsideEscape(text, end, 'backwards') };
}
