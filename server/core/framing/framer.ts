import { asObject, parseJson } from '../text/json.ts';
import { findMessages, isMessage, type LineContents, parseWhole } from './find-messages.ts';
import { type Conversation, type Fault, type Frame, type FrameSink, toFrame } from './frame.ts';
import { type Bench, isBlank, judgeLine, passMessage } from './judge-line.ts';
import { CONTENT_LENGTH, CONTENT_TYPE } from './line-splitter.ts';
import { type Line, sliceLine, wholeLine } from './line.ts';
import { OpenMessage } from './open-message.ts';
import { salvage } from './salvage.ts';
import { Splicer } from './splice.ts';

const FIRST_KEY = /^\{(?:"[a-z]*"?)?$/;
const BOM = '\ufeff';
const LEADING_BOMS = /^\ufeff+/;
// oxlint-disable-next-line no-control-regex -- ASCII in UTF-16 has a zero in every other byte
const UTF16 = /^(?:\udcff\udcfe|\udcfe\udcff|\0?(?:[ -~]\0){4})/;
// oxlint-disable-next-line no-control-regex -- as above
const UTF16_PADDING = /^(?:\udcff\udcfe|\udcfe\udcff)|[\0\r]/g;

export interface LineSink extends FrameSink {
  /** A line of the header block before an LSP body. */
  header(line: Line): void;
}

/** Turns lines into messages and faults. It holds a line back only while the next ones could change its meaning. */
export class Framer {
  readonly #sink: LineSink;
  readonly #conversation: Conversation;
  readonly #bench: Bench;
  readonly #splicer: Splicer;
  #open: OpenMessage | undefined;
  #headers: Line[] = [];
  /** Text before a reply is not glue if the same reply follows whole: then the line only logged it. */
  #glue: { fault: Fault; frame?: Frame } | undefined;
  #bomRow: number | undefined;
  #isUtf16 = false;
  #usesHeaders = false;

  constructor(sink: LineSink, conversation: Conversation) {
    this.#sink = sink;
    this.#conversation = conversation;
    this.#splicer = new Splicer(conversation);
    const inner: FrameSink = { frame: (frame) => this.#passFrame(frame), fault: (fault) => this.#passFault(fault) };
    this.#bench = { sink: inner, conversation, hasEnded: false };
  }

  get isHolding(): boolean {
    return this.#open !== undefined || this.#headers.length > 0;
  }

  /** A fault that stands unless the next line withdraws it. */
  get heldFault(): Fault | undefined {
    return this.#glue?.fault;
  }

  push(line: Line): void {
    const value = line.isFinished && !line.isCut && this.#headers.length === 0 ? parseWhole(line.text) : undefined;
    if (isMessage(value, this.#conversation)) this.#pushMessage(line, value);
    else this.#pushOther(line);
  }

  /** Judges what is held, and `tail`, as if nothing followed. This framer stays as it is. */
  preview(tail: Line | undefined, hasEnded: boolean, sink: LineSink): void {
    const copy = new Framer(sink, this.#conversation);
    copy.#isUtf16 = this.#isUtf16;
    copy.#usesHeaders = this.#usesHeaders;
    copy.#bomRow = this.#bomRow;
    copy.#bench.hasEnded = hasEnded;
    for (const line of [...(this.#open?.lines ?? []), ...this.#headers, ...(tail ? [tail] : [])]) copy.push(line);
    copy.#giveUp();
    copy.#releaseHeaders();
    copy.#releaseGlue();
  }

  #pushMessage(line: Line, value: Frame['value']): void {
    if (this.#glue?.frame?.text === line.text) {
      this.#sink.fault({ kind: 'stray-text', ...wholeLine(this.#glue.fault.line) });
      this.#glue = undefined;
    }
    this.#releaseGlue();
    passMessage(wholeLine(line), value, this.#bench.sink);
    if (this.#open?.waitsThroughMessage() === false) this.#giveUp();
  }

  #pushOther(line: Line): void {
    this.#releaseGlue();
    const { text } = line;
    if (this.#isUtf16 ? text.includes('\0') : UTF16.test(text)) return this.#pushUtf16(line);
    if (text.startsWith(BOM)) {
      const end = text.length - text.replace(LEADING_BOMS, '').length;
      this.#sink.fault({ kind: 'byte-order-mark', line, start: 0, end });
      this.#bomRow = line.row;
      return end === text.length ? undefined : this.push(sliceLine(line, end));
    }
    if (this.#takeHeader(line)) return;
    if (line.isCut) return this.#pushCut(line);

    const outcome = this.#open?.offer(line) ?? 'refused';
    if (outcome === 'held') return;
    if (outcome !== 'refused') {
      this.#open = undefined;
      return outcome.rest && this.push(outcome.rest);
    }
    this.#giveUp();
    if (this.#usesHeaders && isBlank(text)) return;
    const contents = findMessages(text, this.#conversation);
    const start = line.isFinished ? openingOf(text, contents) : undefined;
    if (start === undefined) judgeLine(line, this.#bench, contents);
    else this.#open = new OpenMessage(line, start, this.#bench, this.#splicer);
  }

  /** True when the line belongs to LSP framing. */
  #takeHeader(line: Line): boolean {
    const { text, declaredLength } = line;
    const value = declaredLength === undefined ? undefined : parseWhole(text);
    if (isMessage(value, this.#conversation)) {
      for (const header of this.#headers.splice(0)) this.#sink.header(header);
      this.#usesHeaders = true;
      const isRight = declaredLength === line.length;
      if (!isRight) this.#sink.fault({ kind: 'content-length-framing', detail: 'wrong-length', ...wholeLine(line) });
      passMessage(wholeLine(line), value, this.#bench.sink, isRight ? undefined : 'content-length-framing');
      return true;
    }
    const previous = this.#headers.at(-1);
    const isHeader = CONTENT_LENGTH.test(text) || CONTENT_TYPE.test(text) || (text === '' && previous !== undefined);
    if (previous?.text === '' || !isHeader || this.#headers.length > 2) {
      // A body that is broken or still arriving leaves its headers what they are.
      if (previous?.text === '' && text.startsWith('{') && parseWhole(text) === undefined) this.#usesHeaders = true;
      this.#releaseHeaders();
      if (previous && isMessage(parseWhole(text), this.#conversation)) {
        this.push(line);
        return true;
      }
    }
    if (!isHeader || (text === '' && this.#headers.length === 0)) return false;
    this.#giveUp();
    this.#headers.push(line);
    return true;
  }

  #releaseHeaders(): void {
    for (const line of this.#headers.splice(0)) {
      if (this.#usesHeaders) this.#sink.header(line);
      else judgeLine(line, this.#bench);
    }
  }

  #pushUtf16(line: Line): void {
    this.#isUtf16 = true;
    const text = line.text.replaceAll(UTF16_PADDING, '');
    if (text === '') return;
    this.#sink.fault({ kind: 'invalid-utf8', detail: 'utf-16', ...wholeLine(line) });
    const value = asObject(parseJson(text)) ?? salvage(text);
    if (isMessage(value, this.#conversation))
      this.#sink.frame(toFrame(wholeLine(line), text, value, 'invalid-utf8', false));
  }

  #pushCut(line: Line): void {
    this.#giveUp();
    const span = wholeLine(line);
    if (!line.text.startsWith('{')) return this.#sink.fault({ kind: 'stray-text', ...span });
    const value = line.isFinished ? salvage(line.text) : undefined;
    if (value) this.#sink.frame(toFrame(span, line.text, value, undefined, false));
    else if (!line.isFinished && this.#bench.hasEnded) this.#sink.fault({ kind: 'truncated-message', ...span });
  }

  #giveUp(): void {
    const open = this.#open;
    this.#open = undefined;
    open?.giveUp(this.#bench);
  }

  #passFrame(frame: Frame): void {
    if (frame.line.row === this.#bomRow) frame.fate.damage ??= 'byte-order-mark';
    frame.hasHeader = frame.line.declaredLength !== undefined;
    if (frame.line === this.#glue?.fault.line) this.#glue.frame = frame;
    this.#sink.frame(frame);
  }

  #passFault(fault: Fault): void {
    this.#releaseGlue();
    if (fault.kind === 'glued-text') this.#glue = { fault };
    else this.#sink.fault(fault);
  }

  #releaseGlue(): void {
    if (this.#glue) this.#sink.fault(this.#glue.fault);
    this.#glue = undefined;
  }
}

/** Where JSON begins that a later line may complete. */
function openingOf(text: string, { messages, broken }: LineContents): number | undefined {
  const firstMessage = messages[0]?.start;
  if (firstMessage !== undefined)
    return broken?.start === 0 || FIRST_KEY.test(text.slice(0, firstMessage)) ? 0 : undefined;
  if (!text.includes('{') && text !== '[') return undefined;
  const indent = text.length - text.trimStart().length;
  if (text[indent] === '{' || text === '[') return parseWhole(text) === undefined ? indent : undefined;
  return broken?.start ?? (text.endsWith('{') ? text.length - 1 : undefined);
}
