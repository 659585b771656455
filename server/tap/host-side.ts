import type { Conversation, Frame } from '../core/framing/frame.ts';
import { StreamReader } from '../core/framing/stream-reader.ts';
import { isObject, type JsonObject } from '../core/text/json.ts';
import { toWireText } from '../core/text/wire-text.ts';

/** A server logs a message as it handles it, so only recent ones can come back. */
const REMEMBERED = 256;

const keyOf = ({ method, id }: JsonObject): unknown => (id === undefined ? method : JSON.stringify([method, id]));

export const messagesOf = ({ value }: Frame): JsonObject[] => (Array.isArray(value) ? value.filter(isObject) : [value]);

/** What the host has said, by which the shield tells a message from a log line that quotes one. */
export class HostSide implements Conversation {
  readonly #awaited = new Set<unknown>();
  readonly #recent = new Set<unknown>();
  readonly #reader = new StreamReader('stdin', {
    frame: (frame) => messagesOf(frame).forEach((message) => this.#note(message)),
    fault() {},
    header() {},
  });

  push(chunk: Buffer): void {
    this.#reader.push(toWireText(chunk), 0);
  }

  awaits(id: unknown): boolean {
    return this.#awaited.has(id);
  }

  isQuotation(message: JsonObject): boolean {
    return 'method' in message ? this.#recent.has(keyOf(message)) : !this.awaits(message['id']);
  }

  noteDelivered(message: JsonObject): void {
    if (!('method' in message)) this.#awaited.delete(message['id']);
  }

  #note(message: JsonObject): void {
    if (!('method' in message)) return;
    if ('id' in message) this.#awaited.add(message['id']);
    this.#recent.add(keyOf(message));
    if (this.#recent.size > REMEMBERED) this.#recent.delete(this.#recent.values().next().value);
  }
}
