import { isMcpMethod } from '../protocol/methods.ts';
import { isEscaped, unescaped } from './decodings.ts';
import {
  AFTER_STRING,
  BARE_KEY,
  BARE_TEXT,
  carriedAhead,
  COLOUR_CODE,
  CONTINUATION,
  ENVELOPE_KEY,
  LITERAL,
  MESSAGE_START,
  NUMBER,
  OBJECT_START,
  ONLY_IN_MESSAGE,
  TAIL,
} from './json-patterns.ts';
import type { Region } from './regions.ts';
import { matchAt } from './span.ts';
import { isProtocolValue, type Role, roleOfKey, roleOfValue, type Zone, zoneUnder } from './zones.ts';

interface Frame {
  zone: Zone;
  isArray: boolean;
  expects: 'key' | 'colon' | 'value' | 'comma';
  key: string;
  valueZone: Zone;
}

const DEEPEST_NESTING = 10_000;
/** A break may show only at the colon after it. */
const LONGEST_TELLING_KEY = 20;
const LONGEST_PROTOCOL_VALUE = 64;

/**
 * Divides one stream's lines into regions. Unlike the framing, which decides what a client can read, it never gives
 * up: once a message is broken, all that may be a part of its content counts as content.
 */
export class JsonWalker {
  readonly #carriesMessages: boolean;
  #frames: Frame[] = [];
  /** The quote of a string that the last line left open. */
  #openQuote: string | undefined;
  #isMessage = false;
  #hasContent = false;
  #isBroken = false;
  /** Another message cut into this one, whose end is the next line that is no message, or may be a later one. */
  #tail: 'next' | 'later' | undefined;
  /** The ids and methods of an object that has yet to show that it is a message. */
  #unproven: Region[] | undefined;
  #text = '';
  #line = '';
  #offset = 0;
  #regions: Region[] = [];

  /** On a stream of logs, a message that is cut short ends with its line. */
  constructor(carriesMessages: boolean) {
    this.#carriesMessages = carriesMessages;
  }

  /** `text` is whole lines, and follows the text of the last call. */
  walk(text: string): Region[] {
    this.#regions = [];
    this.#text = text;
    this.#offset = 0;
    for (const line of text.split('\n')) {
      this.#line = line.endsWith('\r') ? line.slice(0, -1) : line;
      if (this.#line !== '') this.#walkLine();
      this.#offset += line.length + 1;
    }
    return this.#regions;
  }

  #walkLine(): void {
    const line = this.#line;
    if (this.#frames.length > 0 && !this.#continues()) this.#abandon('later');
    if (this.#tail === 'later' && this.#frames.length === 0 && TAIL.test(line)) this.#tail = 'next';
    for (let at = 0; at < line.length;) {
      const frame = this.#frames.at(-1);
      if (!frame && this.#tail === 'next' && !this.#startsMessage(at)) this.#resume();
      else if (!frame) at = this.#outside(at);
      else if (this.#openQuote) at = this.#string(frame, at, this.#openQuote);
      else at = this.#token(frame, at);
    }
  }

  #startsMessage(at: number): boolean {
    return matchAt(MESSAGE_START, this.#text, this.#offset + at) !== '';
  }

  #mayEndString(quoteAt: number): boolean {
    const next = this.#line[quoteAt + 1];
    if (next === ':' || next === ',' || next === '}') return true;
    AFTER_STRING.lastIndex = quoteAt + 1;
    return AFTER_STRING.test(this.#line);
  }

  #continues(): boolean {
    if (this.#startsMessage(0)) return false;
    if (this.#carriesMessages && (this.#isMessage || (this.#hasContent && /^\s/.test(this.#line)))) return true;
    return !this.#isBroken && CONTINUATION.test(this.#line);
  }

  #abandon(tail: 'next' | 'later'): void {
    if (this.#carriesMessages && this.#isMessage && this.#frames.at(-1)?.zone !== 'definition') this.#tail = tail;
    this.#frames = [];
    this.#openQuote = undefined;
  }

  #resume(): void {
    this.#open('root', false);
    this.#open('content', true);
    this.#openQuote = '"';
    this.#hasContent = this.#isBroken = true;
    this.#isMessage = !/\S\}$/.test(this.#line);
    this.#tail = undefined;
  }

  #open(zone: Zone, isArray: boolean): void {
    if (this.#frames.length === DEEPEST_NESTING) this.#isBroken = true;
    else
      this.#frames.push({
        zone,
        isArray,
        expects: isArray ? 'value' : 'key',
        key: isArray ? (this.#frames.at(-1)?.key ?? '') : '',
        valueZone: zone,
      });
  }

  #emit(start: number, end: number, role: Role | undefined, form: Region['form'], key = ''): void {
    if (role === 'content') this.#hasContent = true;
    if (!role || end <= start) return;
    const region = { start: this.#offset + start, end: this.#offset + end, role, form, key };
    if (role === 'envelope' && this.#unproven && !isMcpMethod(this.#line.slice(start, end)) && form !== 'number') {
      region.role = 'log';
      this.#unproven.push(region);
    }
    this.#regions.push(region);
  }

  #outside(at: number): number {
    OBJECT_START.lastIndex = at;
    const start = OBJECT_START.exec(this.#line)?.index ?? this.#line.length;
    this.#emit(at, start, 'log', 'text');
    if (start < this.#line.length) this.#open('root', false);
    this.#isMessage = this.#hasContent = this.#isBroken = false;
    this.#unproven = [];
    return start + 1;
  }

  /** From here on, the keys no longer say for sure what a value is. */
  #break(at: number): void {
    if (this.#isBroken) return;
    this.#isBroken = true;
    const isIn = (...zones: Zone[]) => this.#frames.some(({ zone }) => zones.includes(zone));
    this.#hasContent ||= isIn('content') || this.#frames.at(-1)?.valueZone === 'content';
    if (this.#hasContent || (isIn('result') && isIn('definition'))) return;
    const carried = carriedAhead(this.#text, this.#offset + Math.max(0, at - LONGEST_TELLING_KEY), this.#isMessage);
    const isInLog = !this.#isMessage || this.#unproven !== undefined || isIn('log', 'error', 'definition');
    this.#hasContent = carried === undefined ? !isInLog : carried === 'content';
  }

  #expect(frame: Frame, token: Frame['expects'], next: Frame['expects'], at: number): void {
    if (frame.expects !== token) this.#break(at);
    frame.expects = next;
  }

  #roleOf(zone: Zone): Role {
    const role = roleOfValue(zone);
    return this.#isBroken && role !== 'secret' && role !== 'envelope' && this.#hasContent ? 'content' : role;
  }

  #token(frame: Frame, at: number): number {
    const character = this.#line.charAt(at);
    switch (character) {
      case '"':
      case "'":
        if (frame.expects === 'colon' || frame.expects === 'comma') this.#break(at);
        if (frame.expects === 'comma' && !frame.isArray) frame.expects = 'key';
        return this.#string(frame, at + 1, character);
      case '{':
      case '[':
        if ((frame.expects !== 'value' || this.#isBroken) && this.#startsMessage(at)) {
          this.#abandon('next');
          return at;
        }
        this.#expect(frame, 'value', 'comma', at);
        this.#open(frame.valueZone, character === '[');
        break;
      case '}':
      case ']':
        this.#close(frame, at);
        break;
      case ',':
        this.#expect(frame, 'comma', frame.isArray ? 'value' : 'key', at);
        break;
      case ':':
        this.#expect(frame, 'colon', 'value', at);
        break;
      case ' ':
      case '\t':
        break;
      default:
        return this.#bare(frame, at);
    }
    return at + 1;
  }

  #close(frame: Frame, at: number): void {
    const isRoot = this.#frames.length === 1;
    const isEarly = frame.expects === 'colon' || (frame.expects === 'value' && !frame.isArray);
    const goesOn = isRoot && this.#isMessage && /^[,:]?"/.test(this.#line.slice(at + 1, at + 3));
    if (isEarly || goesOn || frame.isArray !== (this.#line[at] === ']')) this.#break(at);
    // Brackets in broken content close nothing for sure, so the message lasts to the end of the line.
    const isLast = at === this.#line.length - 1 && !/^(?: {2}|\t)/.test(this.#line);
    if (!isRoot || !(this.#isBroken && this.#hasContent) || isLast) this.#frames.pop();
  }

  #key(frame: Frame, start: number, end: number): void {
    frame.key = unescaped(this.#line.slice(start, end));
    frame.expects = 'colon';
    frame.valueZone = zoneUnder(frame.zone, frame.key);
    if (frame.zone === 'root') this.#isMessage ||= ENVELOPE_KEY.test(frame.key);
    if (frame.zone === 'root' && this.#unproven && ONLY_IN_MESSAGE.test(frame.key)) {
      for (const region of this.#unproven) region.role = 'envelope';
      this.#unproven = undefined;
    }
    this.#emit(start, end, roleOfKey(frame.key, this.#roleOf(frame.zone)), 'key');
  }

  #string(frame: Frame, start: number, quote: string): number {
    const line = this.#line;
    const isKey = frame.expects === 'key' && this.#openQuote === undefined;
    const zone = frame.expects === 'key' ? frame.zone : frame.valueZone;
    let end = line.indexOf(quote, start);
    for (; end >= 0; end = line.indexOf(quote, end + 1)) {
      if (isEscaped(line, end)) continue;
      if (line[end - 1] === '{' && this.#startsMessage(end - 1)) {
        this.#emit(start, end - 1, this.#roleOfText(zone), 'string');
        this.#abandon('next');
        return end - 1;
      }
      if (this.#mayEndString(end)) break;
      this.#break(start);
      // In content, a quote that ends nothing is one that was not escaped.
      if (this.#roleOf(zone) !== 'content' && zone !== 'secret') break;
    }
    if (end < 0) this.#break(start);
    const isWhole = end >= 0 && this.#openQuote === undefined && this.#mayEndString(end);
    this.#openQuote = end < 0 ? quote : undefined;
    if (end < 0) end = line.length;
    if (isKey && (!this.#isBroken || !this.#hasContent || line[end + 1] === ':')) {
      this.#key(frame, start, end);
    } else {
      frame.expects = frame.expects === 'key' ? 'colon' : 'comma';
      const value = end - start > LONGEST_PROTOCOL_VALUE ? '' : line.slice(start, end);
      const isPlain = (frame.key === 'id' && !this.#isBroken) || !/[^\w$./:-]/.test(value);
      const role = isWhole && isPlain ? this.#roleOf(zone) : this.#roleOfText(zone);
      if (!isProtocolValue(frame.key, value)) this.#emit(start, end, role, 'string', frame.key);
    }
    return end + 1;
  }

  /** Of what is no well-formed value, and so no part of the envelope. */
  #roleOfText(zone: Zone): Role {
    return this.#roleOf(zone === 'envelope' ? 'log' : zone);
  }

  #bare(frame: Frame, at: number): number {
    const line = this.#line;
    const key = frame.expects === 'key' ? matchAt(BARE_KEY, line, at) : '';
    if (key) {
      this.#key(frame, at, at + key.length);
      return at + key.length;
    }
    const number = matchAt(NUMBER, line, at);
    const token = number || matchAt(LITERAL, line, at);
    if (token) this.#expect(frame, 'value', 'comma', at);
    if (number) this.#emit(at, at + number.length, this.#roleOf(frame.valueZone), 'number', frame.key);
    const skipped = token || matchAt(COLOUR_CODE, line, at);
    if (skipped) return at + skipped.length;

    const end = at + matchAt(BARE_TEXT, line, at).length;
    // Text between two tokens of the envelope is an intruder, and judged before the break that it makes.
    const role = this.#roleOfText(frame.expects === 'key' ? 'log' : frame.valueZone);
    const isInContent = role === 'content' || (frame.zone === 'content' && role !== 'secret');
    this.#emit(at, end, isInContent ? 'content' : role, 'text');
    this.#break(at);
    // After an unescaped quote, what looked like bare text was the end of the string.
    return isInContent && line[end] === '"' && this.#mayEndString(end) ? end + 1 : end;
  }
}
