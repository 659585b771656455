import { type Exchange, exchangeName } from './exchange.ts';
import { type Message, resultOf } from './message.ts';

const MAX_NAMES = 1000;

export interface MethodStats {
  method: string;
  /** The tool or prompt. */
  subject: string | undefined;
  requests: number;
  replies: number;
  /** Error replies, and tool results with `isError`. */
  errors: number;
  totalUs: number;
  maxUs: number;
}

/** Counts and latency for each method, tool and prompt. */
export class Latencies {
  readonly #byName = new Map<string, MethodStats>();
  #last: MethodStats | undefined;

  all(): MethodStats[] {
    return [...this.#byName.values()];
  }

  push(message: Message): void {
    const { exchange } = message;
    if (!exchange || exchange.earlierDamage !== undefined) return;
    const stats = this.#statsOf(exchange);
    if (!stats) return;
    if (!exchange.reply) {
      stats.requests += 1;
      return;
    }
    const latencyUs = exchange.reply.timeUs - exchange.sentUs;
    stats.replies += 1;
    stats.totalUs += latencyUs;
    stats.maxUs = Math.max(stats.maxUs, latencyUs);
    if (message.kind === 'error' || resultOf(message)?.['isError'] === true) stats.errors += 1;
  }

  #statsOf(exchange: Exchange): MethodStats | undefined {
    const { method, subject } = exchange;
    if (this.#last?.method === method && this.#last.subject === subject) return this.#last;
    const name = exchangeName(exchange);
    if (!this.#byName.has(name) && this.#byName.size < MAX_NAMES) {
      this.#byName.set(name, { method, subject, requests: 0, replies: 0, errors: 0, totalUs: 0, maxUs: 0 });
    }
    return (this.#last = this.#byName.get(name));
  }
}
