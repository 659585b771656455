export type Scan =
  /** The value ends just before `end`. */
  | { state: 'complete'; end: number }
  /** Valid so far, and more is needed. */
  | { state: 'open' }
  /** The first text that cannot be JSON. */
  | { state: 'invalid'; start: number; end: number };

type Expected = 'value' | 'value-or-close' | 'key' | 'key-or-close' | 'colon' | 'comma-or-close';

const OPEN: Scan = { state: 'open' };
// oxlint-disable-next-line no-control-regex -- JSON forbids exactly these in a string
const STRING_STOP = /["\\\u0000-\u001f]/g;
const WORD = /[\w.+-]*/y;
const SCALAR = /^(?:true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?)$/;
const ESCAPE = /^\\(?:["\\/bfnrt]|u[\da-fA-F]{4})$/;
const ESCAPE_PREFIX = /^\\(?:u[\da-fA-F]{0,3})?$/;

const invalid = (start: number, end: number): Scan => ({ state: 'invalid', start: Math.max(0, start), end });

/**
 * Finds where one JSON object or array ends, or the byte at which it stops being JSON, which `JSON.parse` does not
 * tell. It takes text in pieces cut anywhere, and uses no recursion.
 */
export class JsonScanner {
  isInString = false;
  readonly #closers: string[] = [];
  #expected: Expected = 'value';
  #word = '';
  #escape = '';

  /** While `isInString`: whether the string is a key. */
  get isInKey(): boolean {
    return this.#expected === 'colon';
  }

  scan(text: string, from = 0): Scan {
    let at = from;
    while (at < text.length) {
      const step = this.isInString ? this.#inString(text, at) : this.#betweenStrings(text, at);
      if (typeof step !== 'number') return step;
      at = step;
    }
    return OPEN;
  }

  #inString(text: string, at: number): number | Scan {
    if (this.#escape) {
      const escape = this.#escape + text.charAt(at);
      this.#escape = ESCAPE_PREFIX.test(escape) ? escape : '';
      return this.#escape || ESCAPE.test(escape) ? at + 1 : invalid(at + 1 - escape.length, at + 1);
    }
    STRING_STOP.lastIndex = at;
    if (!STRING_STOP.test(text)) return text.length;
    const next = STRING_STOP.lastIndex;
    const stop = text[next - 1];
    if (stop === '"') this.isInString = false;
    else if (stop === '\\') this.#escape = stop;
    else return invalid(next - 1, next);
    return next;
  }

  #betweenStrings(text: string, at: number): number | Scan {
    if (this.#word) return this.#inWord(text, at);
    const character = text.charAt(at);
    const expected = this.#expected;
    const takesValue = expected === 'value' || expected === 'value-or-close';
    switch (character) {
      case ' ':
      case '\t':
      case '\r':
      case '\n':
        return at + 1;
      case '{':
      case '[':
        if (!takesValue) break;
        this.#closers.push(character === '{' ? '}' : ']');
        return this.#expect(character === '{' ? 'key-or-close' : 'value-or-close', at);
      case '}':
      case ']':
        if (!expected.endsWith('close') || this.#closers.pop() !== character) break;
        return this.#closers.length === 0 ? { state: 'complete', end: at + 1 } : this.#expect('comma-or-close', at);
      case '"':
        if (expected === 'colon' || expected === 'comma-or-close') break;
        this.isInString = true;
        return this.#expect(takesValue ? 'comma-or-close' : 'colon', at);
      case ':':
        if (expected !== 'colon') break;
        return this.#expect('value', at);
      case ',':
        if (expected !== 'comma-or-close') break;
        return this.#expect(this.#closers.at(-1) === '}' ? 'key' : 'value', at);
      default:
        if (takesValue) return this.#inWord(text, at);
    }
    return invalid(at, at + 1);
  }

  #inWord(text: string, at: number): number | Scan {
    WORD.lastIndex = at;
    WORD.test(text);
    const end = WORD.lastIndex;
    const word = this.#word + text.slice(at, end);
    this.#word = end === text.length ? word : '';
    if (this.#word) return end;
    if (!SCALAR.test(word)) return invalid(end - word.length, word ? end : end + 1);
    this.#expected = 'comma-or-close';
    return end;
  }

  #expect(expected: Expected, at: number): number {
    this.#expected = expected;
    return at + 1;
  }
}
