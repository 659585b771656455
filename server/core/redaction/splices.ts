import { byteLength } from '../text/wire-text.ts';
import { Column } from '../timeline/column.ts';
import type { Block } from './block-cutter.ts';
import { REMOVAL_KINDS, type Removal, type RemovalKind } from './options.ts';
import { matchesOf, mergeSpans, type Span } from './span.ts';

const LSP_HEADER = /(content-length: {0,8})(\d{1,12}) *\r?\n(?:content-type:[^\n]{0,200}\n)?\r?\n/gi;

/** A change to a stream, in bytes. One without a kind removes nothing: it corrects a `Content-Length`. */
export interface Splice extends Span {
  replacement: string;
  kind?: RemovalKind;
  valueId: number;
}

/** A text cut into what stays and what is replaced. */
export type Piece = { text: string; splice?: Splice };

/** The bytes that one code unit of wire text stands for. Each half of a surrogate pair has two. */
function bytesOfUnit(text: string, index: number): number {
  const unit = text.charCodeAt(index);
  if (unit < 0x800) return unit < 0x80 ? 1 : 2;
  if (unit < 0xd800 || unit > 0xdfff) return 3;
  if ((text.codePointAt(unit < 0xdc00 ? index : index - 1) ?? 0) > 0xffff) return 2;
  return byteLength(text.charAt(index));
}

/** Every change to one stream. The bytes between them are never touched. */
export class Splices {
  readonly #starts = new Column(Float64Array);
  readonly #lengths = new Column(Uint32Array);
  readonly #kinds = new Column(Uint8Array);
  readonly #valueIds = new Column(Float64Array);
  readonly #replacements: string[] = [];
  /** Where each replacement starts in the export. */
  readonly #newStarts = new Column(Float64Array);
  readonly #bodies: (Span & { header: number })[] = [];
  #size = 0;

  /** The stream's bytes before any change. */
  get size(): number {
    return this.#size;
  }

  /** Takes the blocks in order, each with its removals. */
  add({ text, after }: Block, removals: readonly Removal[]): void {
    const headers = matchesOf(LSP_HEADER, text + after)
      .filter(({ index }) => index < text.length)
      .map(({ index, 0: all, 1: name = '', 2: digits = '' }) => ({
        start: index + name.length,
        end: index + name.length + digits.length,
        digits,
        gap: all.length - name.length,
      }));
    let at = 0;
    for (const span of headers.length > 0 ? mergeSpans([...removals, ...headers]) : removals) {
      const start = this.#size + byteLength(text.slice(at, span.start));
      this.#size = start + byteLength(text.slice(span.start, span.end));
      at = span.end;
      if ('digits' in span) {
        const body = start + span.gap;
        this.#bodies.push({ header: this.#starts.length, start: body, end: body + Number(span.digits) });
      }
      this.#push(start, this.#size, 'digits' in span ? { replacement: span.digits, valueId: 0 } : span);
    }
    this.#size += byteLength(text.slice(at));
  }

  /** Gives each LSP header its body's new length. A length that was wrong stays as wrong as it was. */
  end(): void {
    this.#place();
    if (this.#bodies.length === 0) return;
    const lengths = this.#bodies.map(({ start, end }) => this.moved(end, 'end') - this.moved(start, 'start'));
    for (const [index, { header }] of this.#bodies.entries()) this.#replacements[header] = String(lengths[index]);
    this.#place();
  }

  /** Where an offset lies in the export. One inside a removal goes to the given edge of its placeholder. */
  moved(offset: number, edge: keyof Span): number {
    const index = this.#starts.floor(offset - 1);
    if (index < 0) return offset;
    const { end, replacement } = this.#at(index);
    const newStart = this.#newStarts.get(index);
    return offset < end && edge === 'start' ? newStart : newStart + byteLength(replacement) + Math.max(0, offset - end);
  }

  touches(start: number, end: number): boolean {
    const index = this.#starts.floor(end - 1);
    return index >= 0 && this.#starts.get(index) + this.#lengths.get(index) > start;
  }

  /** The splices that touch a range of bytes. */
  within(start: number, end: number): Splice[] {
    const splices: Splice[] = [];
    let index = Math.max(0, this.#starts.floor(start));
    for (; index < this.#starts.length && this.#starts.get(index) < end; index++) {
      if (this.#starts.get(index) + this.#lengths.get(index) > start) splices.push(this.#at(index));
    }
    return splices;
  }

  /** Cuts the wire text that starts at an offset. A removal that began earlier leaves no placeholder here. */
  cut(text: string, offset: number, size = byteLength(text)): Piece[] {
    const splices = this.within(offset, offset + size);
    if (splices.length === 0) return [{ text }];
    const pieces: Piece[] = [];
    let [index, byte] = [0, offset];
    const takeUpTo = (end: number) => {
      const from = index;
      if (size === text.length) index = Math.max(index, end - offset);
      else for (; byte < end && index < text.length; index++) byte += bytesOfUnit(text, index);
      return text.slice(from, index);
    };
    for (const splice of splices) {
      pieces.push({ text: takeUpTo(splice.start) });
      pieces.push({
        text: takeUpTo(splice.end),
        splice: splice.start < offset ? { ...splice, replacement: '' } : splice,
      });
    }
    pieces.push({ text: text.slice(index) });
    return pieces;
  }

  #push(start: number, end: number, { kind, valueId, replacement }: Omit<Splice, keyof Span>): void {
    this.#starts.push(start);
    this.#lengths.push(end - start);
    this.#kinds.push(kind ? REMOVAL_KINDS.indexOf(kind) : REMOVAL_KINDS.length);
    this.#valueIds.push(valueId);
    this.#replacements.push(replacement);
    this.#newStarts.push(0);
  }

  #at(index: number): Splice {
    const start = this.#starts.get(index);
    return {
      start,
      end: start + this.#lengths.get(index),
      kind: REMOVAL_KINDS[this.#kinds.get(index)],
      valueId: this.#valueIds.get(index),
      replacement: this.#replacements[index] ?? '',
    };
  }

  #place(): void {
    let growth = 0;
    for (const [index, replacement] of this.#replacements.entries()) {
      this.#newStarts.set(index, this.#starts.get(index) + growth);
      growth += byteLength(replacement) - this.#lengths.get(index);
    }
  }
}

/** Cuts a text by removals that index into it. */
export function cutText(text: string, removals: readonly Removal[]): Piece[] {
  const pieces = removals.flatMap((splice, index): Piece[] => [
    { text: text.slice(removals[index - 1]?.end ?? 0, splice.start) },
    { text: text.slice(splice.start, splice.end), splice },
  ]);
  return [...pieces, { text: text.slice(removals.at(-1)?.end ?? 0) }];
}

export function joinPieces(pieces: readonly Piece[]): string {
  return pieces.reduce((joined, { text, splice }) => joined + (splice?.replacement ?? text), '');
}
