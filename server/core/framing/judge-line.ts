import { asObject, isObject, type JsonObject, parseJson } from '../text/json.ts';
import { findInvalidBytes } from '../text/wire-text.ts';
import { findMessages, type FoundMessage, type LineContents, parseWhole } from './find-messages.ts';
import { type Conversation, type Damage, type FrameSink, toFrame } from './frame.ts';
import { JsonScanner } from './json-scanner.ts';
import { type Line, type Span, textOf, wholeLine } from './line.ts';
import { salvage } from './salvage.ts';

const BLANK = /^[ \t\r\n]*$/;
const NAMES_JSONRPC = /"jsonrpc"\s*:/;
const OPENS_OBJECT = /^\s*\{/;
const STARTS_AS_MESSAGE = /^\s*\{\s*(?:$|"(?:$|j|i|r|e|m|p))/;
const MAY_BE_SCALAR = /^(?:null|true|false|-?[\d.]+|".*")$/;
// oxlint-disable-next-line no-control-regex -- a terminal's escapes hold a bracket
const PLAIN_WORDS = /^(?:(?:\u001b\[[\d;?]*[A-Za-z])+|[^"{}[\],:]*)/;

export interface Bench {
  sink: FrameSink;
  conversation: Conversation;
  /** Whether an unfinished message can no longer be completed. */
  hasEnded: boolean;
}

export const isBlank = (text: string): boolean => BLANK.test(text);

/** Passes on a message whose JSON is whole. Bytes are judged before JSON, so bad UTF-8 damages it even so. */
export function passMessage(span: Span, value: FoundMessage['value'], sink: FrameSink, damage?: Damage): void {
  const text = textOf(span);
  const bad = findInvalidBytes(text);
  if (bad)
    sink.fault({ kind: 'invalid-utf8', line: span.line, start: span.start + bad.start, end: span.start + bad.end });
  sink.frame(toFrame(span, text, value, damage ?? (bad && 'invalid-utf8')));
}

/** Judges a line by itself, with no help from its neighbours. */
export function judgeLine(line: Line, bench: Bench, contents = findMessages(line.text, bench.conversation)): void {
  if (isBlank(line.text)) {
    if (line.isFinished) bench.sink.fault({ kind: 'blank-line', ...wholeLine(line) });
    return;
  }
  if (isScalar(line) || (parseWhole(line.text) !== undefined && !isAlone(line, contents.messages[0]))) {
    bench.sink.fault({ kind: 'stray-json', ...wholeLine(line) });
    return;
  }
  const messages = contents.messages.filter(
    (found) => isAlone(line, found) || !isObject(found.value) || !bench.conversation.isQuotation(found.value),
  );
  if (messages.length > 0) judgeSharedLine(line, messages, bench);
  else if (!judgeBrokenMessage(line, contents.broken, bench)) judgeText(line, bench.sink);
}

function isScalar({ text, isFinished }: Line): boolean {
  return isFinished && MAY_BE_SCALAR.test(text) && parseJson(text) !== undefined;
}

function isAlone({ text }: Line, found: FoundMessage | undefined): boolean {
  return found !== undefined && isBlank(text.slice(0, found.start)) && isBlank(text.slice(found.end));
}

function judgeText(line: Line, sink: FrameSink): void {
  sink.fault({ kind: 'stray-text', line, start: 0, end: line.text.length });
  const bad = findInvalidBytes(line.text);
  if (bad) sink.fault({ kind: 'invalid-utf8', detail: 'on-text-line', line, ...bad });
}

function judgeSharedLine(line: Line, messages: FoundMessage[], bench: Bench): void {
  const { sink } = bench;
  const { text } = line;
  const start = messages[0]?.start ?? 0;
  const end = messages.at(-1)?.end ?? 0;
  const after = text.slice(end);
  if (start > 0 && passAround(line, { line, start, end }, sink)) {
    for (const found of messages) passMessage({ line, ...found }, found.value, sink, 'interleaved-message');
    return;
  }

  const isNextArriving =
    !line.isFinished && STARTS_AS_MESSAGE.test(after) && new JsonScanner().scan(after).state === 'open';
  const hasGlueAfter = !isBlank(after) && !isNextArriving;
  const runTogether = line.isFinished ? 'concatenated-messages' : 'missing-newline';
  let damage: Damage | undefined;
  for (const [index, found] of messages.entries()) {
    const previous = messages[index - 1];
    const gap = { line, start: previous?.end ?? 0, end: found.start };
    if (!isBlank(textOf(gap))) {
      sink.fault({ kind: 'glued-text', detail: 'before-message', ...gap });
      damage ??= 'glued-text';
    } else if (previous) {
      const { start: from, end: to } = line.isFinished ? found : previous;
      sink.fault({ kind: runTogether, line, start: from, end: to });
      damage ??= runTogether;
    }
  }
  if (hasGlueAfter) sink.fault({ kind: 'glued-text', detail: 'after-message', line, start: end, end: text.length });
  else if (!line.isFinished) sink.fault({ kind: 'missing-newline', line, start: messages.at(-1)?.start ?? 0, end });
  damage ??= hasGlueAfter ? 'glued-text' : line.isFinished ? undefined : 'missing-newline';
  for (const found of messages) passMessage({ line, ...found }, found.value, sink, damage);
}

/** Passes on the message that the line is without `intruder`, if it is one. */
function passAround(line: Line, intruder: Span, sink: FrameSink): boolean {
  const before = line.text.slice(0, intruder.start);
  const after = line.text.slice(intruder.end);
  if (!OPENS_OBJECT.test(before) || !after.trimEnd().endsWith('}')) return false;
  const value = asObject(parseJson(before + after));
  if (value?.['jsonrpc'] === undefined) return false;
  sink.fault({ kind: 'interleaved-message', ...intruder });
  sink.frame(toFrame(wholeLine(line), before + after, value, 'interleaved-message'));
  return true;
}

function isAwaitedReply(value: JsonObject | undefined, conversation: Conversation): boolean {
  return value !== undefined && !('method' in value) && conversation.awaits(value['id']);
}

/** False when the line was never meant as a message. */
function judgeBrokenMessage(
  line: Line,
  broken: LineContents['broken'],
  { sink, conversation, hasEnded }: Bench,
): boolean {
  const opensLine = OPENS_OBJECT.test(line.text);
  const start = opensLine ? line.text.indexOf('{') : broken?.start;
  if (start === undefined) return false;
  const text = line.text.slice(start);
  const scanner = new JsonScanner();
  const scan = scanner.scan(line.text, start);
  if (scan.state === 'complete') return false;

  const span = { line, start, end: line.text.length };
  if (scan.state === 'open' && !line.isFinished) {
    if (!STARTS_AS_MESSAGE.test(text) && !NAMES_JSONRPC.test(text)) return false;
    if (start > 0 && !opensLine)
      sink.fault({ kind: 'glued-text', detail: 'before-message', line, start: 0, end: start });
    if (hasEnded) sink.fault({ kind: 'truncated-message', ...span });
    return true;
  }

  const value = text.includes('jsonrpc') || broken ? salvage(text) : undefined;
  const isOwn = opensLine && (NAMES_JSONRPC.test(text) || (scan.state === 'open' && /^\{\s*"result"/.test(text)));
  if (!isOwn && !isAwaitedReply(value, conversation)) return false;

  const bad = findInvalidBytes(line.text);
  if (bad) sink.fault({ kind: 'invalid-utf8', line, ...bad });
  else if (scan.state === 'open') sink.fault({ kind: 'invalid-json', detail: 'ends-early', ...span });
  else if (!scanner.isInString && passAroundWords(line, scan.start, sink)) return true;
  else sink.fault({ kind: 'invalid-json', line, start: scan.start, end: scan.end });
  if (value) sink.frame(toFrame(span, text, value, bad ? 'invalid-utf8' : 'invalid-json', false));
  return true;
}

/** Output with no newline of its own, such as a progress mark, that landed between two tokens of a message. */
function passAroundWords(line: Line, start: number, sink: FrameSink): boolean {
  const words = PLAIN_WORDS.exec(line.text.slice(start))?.[0] ?? '';
  // Without a bad value, the rest of an array can still be JSON.
  const isValue = /^(?:-?Infinity|NaN|undefined|None|True|False|\/\*.*)\s*$/.test(words);
  return words !== '' && !isValue && passAround(line, { line, start, end: start + words.length }, sink);
}
