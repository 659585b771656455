import { asObject, parseJson } from '../text/json.ts';
import { findMessages, type FoundMessage, isMessage, parseWhole } from './find-messages.ts';
import { type Fault, type FaultDetail, type FaultKind, toFrame } from './frame.ts';
import { JsonScanner } from './json-scanner.ts';
import { type Bench, isBlank, judgeLine, passMessage } from './judge-line.ts';
import { MAX_LINE_BYTES } from './line-splitter.ts';
import { type Line, sliceLine, wholeLine } from './line.ts';
import { salvage } from './salvage.ts';
import type { Splicer } from './splice.ts';

/** How many lines that are not part of it a message may wait through. */
const MAX_OTHER_LINES = 50;
const MAX_LINES = 1e6;
const NARROWEST_TERMINAL = 40;
const LOOKS_LIKE_JSON = /^\s*(?:["{}[\]]|(?:true|false|null|-?[\d.]+),?$)/;
const LOOKS_LIKE_LOG = /\b(?:TRACE|DEBUG|INFO|WARN(?:ING)?|ERROR)\b|\[(?:debug|info|warn|error)]|\d\d:\d\d:\d\d/;
const OPEN_WORD = /"(?:jsonrpc|id|method|protocolVersion|name|version|type|uri|mimeType)"\s*:\s*"[^"]*$/;
const OPEN_PROSE = /"(?:text|message|data)"\s*:\s*"(?:[^"\\]|\\.)*$/;
/** A write this long can be torn by another. Shorter prose with a line break in it was more likely never escaped. */
const TEARABLE_CHARACTERS = 4096;

/** JSON that began on one line and did not end there: pretty-printed, interrupted, or never to be completed. */
export class OpenMessage {
  readonly lines: Line[];
  readonly #start: number;
  readonly #bench: Bench;
  readonly #splicer: Splicer;
  /** A whole message that landed inside the first line. */
  readonly #inner: FoundMessage | undefined;
  /** Dropped at the first byte that is not JSON. */
  #scanner: JsonScanner | undefined = new JsonScanner();
  #error: { index: number; start: number; end: number } | undefined;
  /** The indexes of the lines that end inside a string. */
  readonly #stringBreaks = new Set<number>();
  #breaksInKey = false;
  #otherLines = 0;
  /** Whether all lines so far are as long as the first. */
  #isEven = true;

  constructor(line: Line, start: number, bench: Bench, splicer: Splicer) {
    this.lines = [line];
    this.#start = start;
    this.#bench = bench;
    this.#splicer = splicer;
    this.#inner = findMessages(line.text, bench.conversation).messages.find((found) => found.start > start);
    this.#scan(start);
  }

  get #first(): Line {
    // oxlint-disable-next-line no-non-null-assertion -- the constructor adds it
    return this.lines[0]!;
  }

  /** Notes that a whole message went by. False once it is time to give up. */
  waitsThroughMessage(): boolean {
    return ++this.#otherLines <= MAX_OTHER_LINES;
  }

  /**
   * Offers the next line. `held` and `done` take it; `rest` is what followed the message on it. With `refused` the
   * caller gives this message up and starts afresh.
   */
  offer(line: Line): 'held' | 'refused' | { rest?: Line } {
    const isTooLong = line.offset - this.#first.offset > MAX_LINE_BYTES || this.lines.length >= MAX_LINES;
    if (isTooLong || this.#otherLines > MAX_OTHER_LINES) return 'refused';
    const { messages } = findMessages(line.text, this.#bench.conversation);
    if (messages[0]?.start === 0 && this.#passSplicedAfter(line, messages[0])) return {};
    const startsAnother =
      line.text.indexOf('"jsonrpc"') > 0 && this.#first.text.slice(0, this.#inner?.start).includes('"jsonrpc"');
    if (startsAnother) return 'refused';

    const wasValid = this.#scanner !== undefined;
    this.lines.push(line);
    const end = this.#scan(0);
    if (this.#isEven && this.lines.length > 2 && this.#passUnwrapped(line)) return {};
    this.#isEven &&= line.text.length === this.#first.text.length;

    if (end !== undefined && !this.#seemsInterrupted() && this.#passJoined(end)) {
      return isBlank(line.text.slice(end)) ? {} : { rest: sliceLine(line, end) };
    }
    if (this.#scanner) return 'held';
    if (this.#passSpliced(line)) return {};

    if (messages.length > 0 || (line.text.startsWith('{') && parseWhole(line.text) === undefined)) {
      this.lines.pop();
      if (wasValid) this.#error = undefined;
      return 'refused';
    }
    if (!LOOKS_LIKE_JSON.test(line.text)) this.#otherLines += 1;
    return 'held';
  }

  /** Judges the lines as they stand. */
  giveUp(bench: Bench): void {
    const ownLines = this.#ownLines();
    const text = this.#joined(ownLines, '\n');
    const isPrettyMessage = ownLines.length > 1 && /^\{\s*"(?:jsonrpc|result)"|\n\s*"jsonrpc"/.test(text);
    if (isPrettyMessage) this.#judgeBroken(ownLines, text, bench);
    for (const line of this.lines.slice(isPrettyMessage ? ownLines.length : 0)) judgeLine(line, bench);
  }

  #ownLines(): Line[] {
    const isOther = (line: Line, index: number): boolean =>
      index > 0 && (!LOOKS_LIKE_JSON.test(line.text) || (line.text.startsWith('{') && line.text.length > 1));
    const firstOther = this.lines.findIndex(isOther);
    return firstOther < 0 ? this.lines : this.lines.slice(0, firstOther);
  }

  #judgeBroken(lines: Line[], text: string, { sink, hasEnded }: Bench): void {
    const span = { line: this.#first, start: this.#start, end: this.#first.text.length };
    const badLine = this.#error && this.lines[this.#error.index];
    if (!this.#error || !badLine) {
      if (hasEnded) for (const fault of this.#faultsOver(lines, 'truncated-message')) sink.fault(fault);
      return;
    }
    sink.fault({ kind: 'invalid-json', line: badLine, start: this.#error.start, end: this.#error.end });
    const value = salvage(text);
    if (value) sink.frame(toFrame(span, text, value, 'invalid-json', false));
  }

  /** Scans the last line, and returns where the JSON ends on it, if it does. */
  #scan(from: number): number | undefined {
    const index = this.lines.length - 1;
    const scan = this.#scanner?.scan(this.lines[index]?.text ?? '', from);
    if (scan?.state === 'open' && this.#scanner?.isInString) {
      this.#stringBreaks.add(index);
      this.#breaksInKey ||= this.#scanner.isInKey;
      return undefined;
    }
    // The newline ends any number or word that the line stopped in.
    const outcome = scan?.state === 'open' ? this.#scanner?.scan('\n') : scan;
    if (outcome === undefined || outcome.state === 'open') return undefined;
    this.#scanner = undefined;
    if (outcome.state === 'complete') return outcome.end;
    const length = this.lines[index]?.text.length ?? 0;
    this.#error = outcome === scan ? { index, ...outcome } : { index, start: Math.max(0, length - 1), end: length };
    return undefined;
  }

  /** A raw newline in a string is either the message's own, unescaped, or the end of a log line that landed there. */
  #seemsInterrupted(): boolean {
    if (!this.#stringBreaks.has(0)) return false;
    const { text } = this.#first;
    if (this.#breaksInKey || text.length > TEARABLE_CHARACTERS || OPEN_WORD.test(text)) return true;
    if (LOOKS_LIKE_LOG.test(text.slice(text.lastIndexOf('"')))) return true;
    const readsAsProse = /[.:。]$/.test(text) || /^(?:\s\s|$)/.test(this.lines[1]?.text ?? '');
    return !readsAsProse && !OPEN_PROSE.test(text);
  }

  #joined(lines: Line[], separator: string): string {
    const ending = (index: number): string => (this.#stringBreaks.has(index) ? String.raw`\n` : separator);
    const texts = lines.map(({ text }, index) => (index < lines.length - 1 ? text + ending(index) : text));
    return texts.join('').slice(this.#start);
  }

  #faultsOver(lines: Line[], kind: FaultKind, detail?: FaultDetail): Fault[] {
    return lines.map((line, index) => ({
      ...wholeLine(line),
      start: index === 0 ? this.#start : 0,
      kind,
      detail,
      isContinuation: index > 0,
    }));
  }

  #passJoined(end: number): boolean {
    const { sink, conversation } = this.#bench;
    const lines = this.lines.map((line, index) => (index === this.lines.length - 1 ? sliceLine(line, 0, end) : line));
    const text = this.#joined(lines, '');
    const value = parseJson(text);
    if (value === undefined) return false;

    const object = asObject(value);
    const first = this.#first;
    const hasPrefix = !isBlank(first.text.slice(0, this.#start));
    if (!isMessage(value, conversation) || (object && conversation.isQuotation(object))) {
      const faults = this.#faultsOver(lines, hasPrefix ? 'stray-text' : 'stray-json');
      for (const fault of faults) sink.fault({ ...fault, start: 0 });
      return true;
    }
    if (hasPrefix)
      sink.fault({ kind: 'glued-text', detail: 'before-message', line: first, start: 0, end: this.#start });
    const detail = this.#stringBreaks.size > 0 ? 'inside-string' : undefined;
    for (const fault of this.#faultsOver(lines, 'multiline-message', detail)) sink.fault(fault);
    sink.frame(toFrame({ line: first, start: this.#start, end: first.text.length }, text, value, 'multiline-message'));
    return true;
  }

  /** A terminal breaks long lines at its width, wherever that falls. */
  #passUnwrapped(last: Line): boolean {
    const first = this.#first;
    const width = first.text.length;
    if (!last.text.endsWith('}') || last.text.length > width || width < NARROWEST_TERMINAL || this.#start > 0)
      return false;
    const text = this.lines.map((line) => line.text).join('');
    const value = parseWhole(text);
    if (!isMessage(value, this.#bench.conversation)) return false;
    for (const fault of this.#faultsOver(this.lines, 'multiline-message', 'wrapped')) this.#bench.sink.fault(fault);
    this.#bench.sink.frame(toFrame(wholeLine(first), text, value, 'multiline-message'));
    return true;
  }

  /** The other output may end in a message with no newline, which the rest of this one follows at once. */
  #passSplicedAfter(line: Line, found: FoundMessage): boolean {
    const rest = sliceLine(line, found.end);
    this.lines.push(sliceLine(line, 0, found.end), rest);
    const isWhole = !isBlank(rest.text) && this.#passSpliced(rest);
    if (isWhole) passMessage({ line, ...found }, found.value, this.#bench.sink, 'interleaved-message');
    else this.lines.length -= 2;
    return isWhole;
  }

  #passSpliced(last: Line): boolean {
    if (!last.text.trimEnd().endsWith('}') && !isBlank(last.text)) return false;
    const { sink } = this.#bench;
    const line = this.#first;
    const head = line.text.slice(this.#start);
    if (!head.includes('"') && !last.text.includes('"')) return false;
    const inner = this.#inner;
    const latestCut = (inner?.start ?? (this.#error?.index === 0 ? this.#error.end : line.text.length)) - this.#start;
    const splice = this.#splicer.splice(head, latestCut, last.text, last.offset + last.length);
    if (!splice) return false;

    const { cut, text, value, isExact } = splice;
    const isOnlyBroken = cut === head.length && this.lines.length === 2;
    if (isOnlyBroken && this.#passUnwrapped(last)) return true;
    const kind = 'interleaved-message';
    const start = inner?.start ?? this.#start + cut;
    sink.fault({ kind, detail: isExact || inner ? undefined : 'inside-string', line, start, end: line.text.length });
    for (const between of this.lines.slice(1, -1)) sink.fault({ kind, ...wholeLine(between), isContinuation: true });
    sink.frame(toFrame({ line, start: this.#start, end: start }, text, value, kind, isExact));
    if (inner) passMessage({ line, ...inner }, inner.value, sink, kind);
    return true;
  }
}
