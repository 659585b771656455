import type { JsonObject } from '../text/json.ts';
import type { Span } from './line.ts';

/** Each is the id of the rule that explains it. */
export type FaultKind =
  | 'stray-text'
  | 'blank-line'
  | 'stray-json'
  | 'glued-text'
  | 'concatenated-messages'
  | 'multiline-message'
  | 'interleaved-message'
  | 'missing-newline'
  | 'truncated-message'
  | 'invalid-json'
  | 'byte-order-mark'
  | 'invalid-utf8'
  | 'content-length-framing'
  | 'echoed-input';

export type FaultDetail =
  | 'before-message'
  | 'after-message'
  | 'inside-string'
  | 'wrapped'
  | 'ends-early'
  | 'on-text-line'
  | 'utf-16'
  | 'wrong-length';

/** Bytes that should not be on the stream, or not in that form. */
export interface Fault extends Span {
  kind: FaultKind;
  detail?: FaultDetail;
  /** A further line of the fault before it. */
  isContinuation?: boolean;
}

export type Damage = FaultKind | 'message-on-stderr' | 'id-mismatch' | 'duplicate-id' | 'invalid-message';

/** Why no conforming peer could read a message, if none could. Later bytes may revise it, so it is shared. */
export interface Fate {
  damage: Damage | undefined;
}

/** The JSON of one message or batch, as it was sent or as it was recovered. The span is its first line. */
export interface Frame extends Span {
  /** Valid JSON when `isExact`. It holds a newline only in an LSP body. */
  text: string;
  value: JsonObject | unknown[];
  /** False when recovery had to guess, so that only the envelope can be trusted. */
  isExact: boolean;
  hasHeader: boolean;
  fate: Fate;
}

export interface FrameSink {
  frame(frame: Frame): void;
  fault(fault: Fault): void;
}

/** What the conversation so far says about an object on one stream. */
export interface Conversation {
  /** Whether the other side waits for a reply with this id. A reply that it could not read does not end the wait. */
  awaits(id: unknown): boolean;
  /** Whether this only repeats a message that has already crossed, as a log line does. */
  isQuotation(value: JsonObject): boolean;
}

/** For framing a stream with no knowledge of the other direction. */
export const NO_CONVERSATION: Conversation = { awaits: () => false, isQuotation: () => false };

export function toFrame(span: Span, text: string, value: Frame['value'], damage?: Damage, isExact = true): Frame {
  return {
    line: span.line,
    start: span.start,
    end: span.end,
    text,
    value,
    isExact,
    hasHeader: false,
    fate: { damage },
  };
}
