import { SETTLE_MS } from '../capture/format.ts';
import { findMessages } from '../framing/find-messages.ts';
import { type Conversation, type Frame, toFrame } from '../framing/frame.ts';
import type { Line } from '../framing/line.ts';
import { isObject } from '../text/json.ts';
import type { Exchanges } from './exchanges.ts';
import type { Ledger } from './ledger.ts';
import { type RequestId, toRequestId } from './request-id.ts';

const MAX_WAITING = 1000;

interface Candidate {
  frame: Frame;
  id: RequestId | undefined;
}

/**
 * Finds replies that went to stderr instead of stdout. Many healthy servers log a copy there, and the two streams
 * arrive in no fixed order, so a reply counts only if its request is still open a little later.
 */
export class StderrReplies {
  readonly #conversation: Conversation;
  readonly #requests: Ledger;
  #waiting: Candidate[] = [];

  constructor(exchanges: Exchanges) {
    this.#conversation = exchanges.conversation('server');
    this.#requests = exchanges.client;
  }

  get isWaiting(): boolean {
    return this.#waiting.length > 0;
  }

  push(line: Line): void {
    if (this.#requests.open.size === 0 || !line.text.includes('"jsonrpc"')) return;
    if (this.#waiting.length >= MAX_WAITING) this.#waiting = this.#stillAwaited().slice(0, MAX_WAITING / 2);
    for (const { value, start, end } of findMessages(line.text, this.#conversation).messages) {
      if (!isObject(value) || 'method' in value) continue;
      const frame = toFrame({ line, start, end }, line.text.slice(start, end), value, 'message-on-stderr');
      this.#waiting.push({ frame, id: toRequestId(value['id']) });
    }
  }

  /** The replies that stdout has had time to repeat by `nowUs`, and has not. */
  takeDue(nowUs: number): Frame[] {
    const isDue = ({ frame }: Candidate): boolean => nowUs - frame.line.timeUs >= SETTLE_MS * 1000;
    if (!this.#waiting[0] || !isDue(this.#waiting[0])) return [];
    const awaited = this.#stillAwaited();
    this.#waiting = awaited.filter((waiting) => !isDue(waiting));
    return awaited.filter(isDue).map(({ frame }) => frame);
  }

  #stillAwaited(): Candidate[] {
    return this.#waiting.filter(({ id }) => id !== undefined && this.#requests.isOpen(id));
  }
}
