import type { Capture } from '../capture/capture.ts';
import { findMessages, parseWhole } from '../framing/find-messages.ts';
import { NO_CONVERSATION } from '../framing/frame.ts';
import { idAsWritten } from '../protocol/request-id.ts';
import { asObject, asString, type JsonObject } from '../text/json.ts';
import type { LineRow } from '../timeline/timeline.ts';
import type { LineView, MarkView, Span } from '../wire/row-view.ts';
import { characterStart, markedText } from './marked-text.ts';
import { unescapeLetters } from './unescape-letters.ts';

/** More than the widest lane can show. */
const PREVIEW_BYTES = 400;
/** What is shown of a line before its first mark. */
const LEAD_BYTES = 24;
/** Of a longer line, only the two ends are read. */
const PARSED_BYTES = 16_384;
const END_BYTES = 200;

const PAYLOAD_KEY = /"(?:params|result|error)"\s*:\s*/;
const ENVELOPE_MEMBER = String.raw`"(?:jsonrpc|id|method)"\s*:\s*(?:"[^"]*"|[\d.-]+)`;
const ENVELOPE_END = new RegExp(String.raw`(?:,\s*${ENVELOPE_MEMBER}){0,3}\}$`);
const ID_IN_FRONT = /^\{(?:"\w+": ?"[^"]*", ?)*"id": ?("[^"]*"|[\d.-]+)/;
const ID_AT_END = /"id": ?("[^"]*"|[\d.-]+)(?:, ?"\w+": ?"[^"]*")*\}$/;

export type LinePreview = Pick<LineView, 'id' | 'level' | 'isFailure' | 'isLabelled' | 'preview'>;

interface Envelope {
  /** The whole line, or the start of a long one. */
  text: string;
  body?: JsonObject;
  id?: string;
}

export function readEnvelope(capture: Capture, { stream, offset, length }: LineRow): Envelope {
  if (length > PARSED_BYTES) {
    const text = capture.readText(stream, offset, PARSED_BYTES / 2);
    const match =
      ID_IN_FRONT.exec(text) ?? ID_AT_END.exec(capture.readText(stream, offset + length - END_BYTES, END_BYTES));
    return { text, id: match?.[1] };
  }
  const text = capture.readText(stream, offset, length);
  const body = asObject(parseWhole(text) ?? findMessages(text, NO_CONVERSATION).messages[0]?.value);
  return { text, body, id: idAsWritten(body?.['id'], text)?.toString() };
}

/** The part of a message that its label does not already give. */
function payloadOf({ text, body }: Envelope, method: string | undefined): string {
  const error = asObject(body?.['error']);
  const log = method === 'notifications/message' ? asString(asObject(body?.['params'])?.['data']) : undefined;
  if (log !== undefined) return log;
  if (typeof error?.['code'] === 'number') return `${error['code']} ${asString(error['message']) ?? ''}`;
  const key = PAYLOAD_KEY.exec(text);
  if (!key) return '';
  const payload = text.slice(key.index + key[0].length, key.index + PREVIEW_BYTES * 3).trimEnd();
  return unescapeLetters(payload.replace(ENVELOPE_END, ''));
}

function asSent(capture: Capture, { stream, offset, length }: LineRow, marks: readonly MarkView[]): Span[] {
  const firstMarked = Math.min(...marks.map((mark) => mark.offset - offset), length);
  const skipped = marks.length > 0 && firstMarked > LEAD_BYTES * 1.5 ? firstMarked - LEAD_BYTES : 0;
  const bytes = capture.readBytes(stream, offset + skipped, Math.min(length - skipped, PREVIEW_BYTES + END_BYTES));
  const start = skipped > 0 ? characterStart(bytes, 0) : 0;
  const spans = markedText(
    bytes.subarray(start, characterStart(bytes, PREVIEW_BYTES)),
    offset + skipped + start,
    marks,
  );
  return skipped > 0 ? [{ text: '…' }, ...spans] : spans;
}

/** `marks` are the offending bytes, which are shown as they were sent. A message with none is shown by its meaning. */
export function previewLine(capture: Capture, line: LineRow, marks: readonly MarkView[]): LinePreview {
  if (line.kind === 'text' || line.kind === 'header')
    return { isLabelled: false, preview: asSent(capture, line, marks) };
  const envelope = readEnvelope(capture, line);
  const { body, id } = envelope;
  const isLog = line.method === 'notifications/message';
  return {
    id,
    level: isLog ? asString(asObject(body?.['params'])?.['level'])?.slice(0, 16) : undefined,
    isFailure: line.kind === 'error' || asObject(body?.['result'])?.['isError'] === true,
    isLabelled: marks.length === 0,
    preview:
      marks.length > 0
        ? asSent(capture, line, marks)
        : [{ text: payloadOf(envelope, line.method).slice(0, PREVIEW_BYTES) }],
  };
}
