import type { Block } from './block-cutter.ts';
import { asWritten, decodingsOf, narrowed, unescaped, without } from './decodings.ts';
import { Detector } from './detector.ts';
import { Echoes } from './echoes.ts';
import type { FingerprintSet } from './evidence.ts';
import type { JsonWalker } from './json-walker.ts';
import type { Find, RedactionOptions, Removal, RemovalKind } from './options.ts';
import { describeText, faultIn, inFormatOf, isEncodedMedia, PLACEHOLDER, Placeholders } from './placeholders.ts';
import { clipper, coincidencesIn, guessesIn, isPassage, type Region } from './regions.ts';
import { isOrdinary } from './secret-names.ts';
import { mergeSpans, type Span } from './span.ts';
import { valueIdOf } from './words.ts';
import type { Role } from './zones.ts';

/** Longer media in a log is noise, and goes as such. */
const LONGEST_ECHOED_MEDIA = 4096;
const VERSION = /^\d{1,4}(?:\.\d{1,4}){1,2}$/;
const ENVELOPE_WORD = /^[\w$/.:-]{1,64}$/;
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
      const isAttachment = value.length > LONGEST_ECHOED_MEDIA && isEncodedMedia(key, value);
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
    const logs = regions.filter(({ role, start, end }) => role === 'log' && !FRAMING.test(text.slice(start, end)));
    const [findsIn, echoesIn] = [clipper(text, finds), clipper(text, this.#echoes.find(text, logs))];
    const removals: Removal[] = [];
    for (const region of regions) {
      const value = text.slice(region.start, region.end);
      const inside = findsIn(region);
      const whole = this.#wholeRemoval(text, region, inside);
      const echoes = region.role === 'log' && !FRAMING.test(value) ? echoesIn(region) : [];
      if (whole) removals.push(whole);
      else this.#addParts(text, region, inside.concat(guessesIn(text, region), echoes), removals);
    }
    return removals;
  }

  /** Why a region goes as a whole, if it does. */
  #kindOf({ role, form, key }: Region, value: string): RemovalKind | undefined {
    if (role === 'secret' && (this.#mode === 'structure-only' || !isOrdinary(value) || /\d/.test(value)))
      return 'credential';
    if (role === 'content') return this.#mode === 'keep-content' ? undefined : 'content';
    if (this.#mode !== 'structure-only' || (form === 'text' && FRAMING.test(value))) return undefined;
    if (role === 'envelope') return form === 'number' || ENVELOPE_WORD.test(value) ? undefined : 'text';
    return role === 'definition' && (form === 'number' || (key === 'version' && VERSION.test(value)))
      ? undefined
      : 'text';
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
      return { ...removal, replacement: describeText(value) + faultIn(value, false) };
    return { ...removal, replacement: inFormatOf(value, region.key, removal.replacement) };
  }

  #addParts(text: string, region: Region, finds: readonly Find[], removals: Removal[]): void {
    if (finds.length === 0) return;
    const isCoincidence = coincidencesIn(text, region);
    for (const find of mergeSpans(finds.filter((found) => !isCoincidence(found)))) {
      const removal = this.#removal(text, region, find);
      if (removal) removals.push(removal);
    }
  }

  #removal(text: string, { form, start: regionStart }: Region, { start, end, kind }: Find): Removal | undefined {
    const removed = text.slice(start, end);
    const valueId = valueIdOf(removed, kind);
    if (kind !== 'chosen' && this.#kept.has(valueId)) return undefined;
    const replacement =
      form === 'number'
        ? '0'
        : this.#placeholders.of(valueId, kind) + faultIn(removed, form !== 'text' && text[regionStart - 1] !== "'");
    return { start, end, kind, replacement, valueId };
  }
}
