import { isMcpMethod } from '../protocol/methods.ts';
import { isEscaped, unescaped } from './decodings.ts';
import { matchAt, type Span } from './span.ts';
import { isProtocolValue, type Role, roleOfKey, roleOfValue, type Zone, zoneUnder } from './zones.ts';

/** A part of a line that can be replaced without changing the line's JSON structure. */
export interface Region extends Span {
  role: Role;
  /** A string's region lies between its quotes. */
  form: 'text' | 'string' | 'key' | 'number';
  /** The key that a value stands under. */
  key: string;
}

interface Frame {
  zone: Zone;
  isArray: boolean;
  expectsKey: boolean;
  key: string;
  valueZone: Zone;
}

const DEEPEST_NESTING = 10_000;
/** JSON, and the look-alikes that Python's `print` and Node's `console.log` make of an object. */
const OBJECT_START = /\{\s*(?:["']|[A-Za-z_$][\w$]{0,40}: |$)/g;
const MESSAGE_START = /\{\s*(?:"id": ?[^,]{1,80},\s*)?"(?:jsonrpc"|(?:result|params|error)": ?\{|method": ?"[\w$]+\/)/y;
const ENVELOPE_KEY = /^(?:jsonrpc|id|method|params|result)$/;
/** A log record may have an `id` or a `method` too. */
const ONLY_IN_MESSAGE = /^(?:jsonrpc|params|result|error)$/;
const CONTINUATION = /^(?:\s|["'{}[\]])/;
// oxlint-disable no-control-regex -- `console.log` puts colour codes between the tokens
const COLOUR_CODE = /\u001b\[[\d;]{0,32}m/y;
const AFTER_STRING = /\s*(?:[,:}\]\u001b]|$)/y;
const NUMBER = /-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?(?=[\s,}\]\u001b]|$)/y;
const LITERAL = /(?:true|false|null|undefined|NaN|-?Infinity|True|False|None)(?=[\s,}\]\u001b]|$)/y;
const BARE_KEY = /[A-Za-z_$][\w$]{0,40}(?=: )/y;
const BARE_TEXT = /[^"{}[\],]+/y;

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
  /** Another message cut into this one, whose end may still follow. */
  #owesTail = false;
  /** The ids and methods of an object that has yet to show that it is a message. */
  #unproven: Region[] | undefined;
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
    if (this.#frames.length > 0 && !this.#continues()) this.#abandon();
    if (this.#owesTail && this.#frames.length === 0 && line.endsWith('}') && !this.#startsMessage(0)) this.#resume();
    for (let at = 0; at < line.length;) {
      const frame = this.#frames.at(-1);
      if (!frame) at = this.#outside(at);
      else if (this.#openQuote) at = this.#string(frame, at, this.#openQuote);
      else at = this.#token(frame, at);
    }
    if (this.#openQuote) this.#isBroken = true;
  }

  #startsMessage(at: number): boolean {
    return matchAt(MESSAGE_START, this.#line, at) !== '';
  }

  #mayEndString(quoteAt: number): boolean {
    AFTER_STRING.lastIndex = quoteAt + 1;
    return AFTER_STRING.test(this.#line);
  }

  #continues(): boolean {
    if (this.#startsMessage(0)) return false;
    if (this.#carriesMessages && this.#isMessage) return true;
    return !this.#isBroken && CONTINUATION.test(this.#line);
  }

  #abandon(): void {
    this.#owesTail ||= this.#carriesMessages && this.#isMessage && this.#frames.at(-1)?.zone !== 'definition';
    this.#frames = [];
    this.#openQuote = undefined;
  }

  #resume(): void {
    this.#open('root', false);
    this.#open('content', true);
    this.#openQuote = '"';
    this.#hasContent = this.#isBroken = true;
    this.#isMessage = this.#owesTail = false;
  }

  #open(zone: Zone, isArray: boolean): void {
    if (this.#frames.length === DEEPEST_NESTING) this.#isBroken = true;
    else
      this.#frames.push({
        zone,
        isArray,
        expectsKey: !isArray,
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

  #roleOf(zone: Zone): Role {
    const role = roleOfValue(zone);
    return this.#isBroken && this.#hasContent && (role === 'log' || role === 'definition') ? 'content' : role;
  }

  #token(frame: Frame, at: number): number {
    const character = this.#line.charAt(at);
    switch (character) {
      case '"':
      case "'":
        return this.#string(frame, at + 1, character);
      case '{':
      case '[':
        if ((frame.expectsKey || this.#isBroken) && this.#startsMessage(at)) {
          this.#abandon();
          return at;
        }
        this.#open(frame.valueZone, character === '[');
        break;
      case '}':
      case ']':
        // Brackets in broken content close nothing for sure, so the message lasts to the end of the line.
        if (this.#frames.length > 1 || !(this.#isBroken && this.#hasContent) || at === this.#line.length - 1)
          this.#frames.pop();
        break;
      case ',':
      case ':':
        frame.expectsKey = character === ',' && !frame.isArray;
        break;
      case ' ':
      case '\t':
        break;
      default:
        return this.#bare(frame, at);
    }
    return at + 1;
  }

  #key(frame: Frame, start: number, end: number): void {
    frame.key = unescaped(this.#line.slice(start, end));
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
    const role = this.#roleOf(frame.expectsKey ? frame.zone : frame.valueZone);
    let end = line.indexOf(quote, start);
    for (; end >= 0; end = line.indexOf(quote, end + 1)) {
      if (isEscaped(line, end)) continue;
      if (line[end - 1] === '{' && this.#startsMessage(end - 1)) {
        this.#emit(start, end - 1, role, 'string');
        this.#abandon();
        return end - 1;
      }
      if ((role !== 'content' && role !== 'secret') || this.#mayEndString(end)) break;
      this.#isBroken = true;
    }
    const isContinued = this.#openQuote !== undefined;
    this.#openQuote = end < 0 ? quote : undefined;
    if (end < 0) end = line.length;
    if (frame.expectsKey && !isContinued) this.#key(frame, start, end);
    else if (end - start > 64 || !isProtocolValue(frame.key, line.slice(start, end)))
      this.#emit(start, end, role, 'string', frame.key);
    return end + 1;
  }

  #bare(frame: Frame, at: number): number {
    const line = this.#line;
    const key = frame.expectsKey ? matchAt(BARE_KEY, line, at) : '';
    if (key) {
      this.#key(frame, at, at + key.length);
      return at + key.length;
    }
    const number = matchAt(NUMBER, line, at);
    if (number) this.#emit(at, at + number.length, this.#roleOf(frame.valueZone), 'number', frame.key);
    const token = number || matchAt(LITERAL, line, at) || matchAt(COLOUR_CODE, line, at);
    if (token) return at + token.length;

    const end = at + matchAt(BARE_TEXT, line, at).length;
    const role = this.#roleOf(frame.expectsKey ? 'log' : frame.valueZone);
    const isInContent = role === 'content' || (frame.zone === 'content' && role !== 'secret');
    this.#emit(at, end, isInContent ? 'content' : role, 'text');
    this.#isBroken = true;
    // After an unescaped quote, what looked like bare text was the end of the string.
    return isInContent && line[end] === '"' && this.#mayEndString(end) ? end + 1 : end;
  }
}
