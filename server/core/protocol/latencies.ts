import { exchangeName } from './exchange.ts';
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

  all(): MethodStats[] {
    return [...this.#byName.values()];
  }

  push(message: Message): void {
    const { exchange } = message;
    if (!exchange || exchange.earlierDamage !== undefined) return;
    const name = exchangeName(exchange);
    let stats = this.#byName.get(name);
    if (!stats) {
      if (this.#byName.size >= MAX_NAMES) return;
      stats = {
        method: exchange.method,
        subject: exchange.subject,
        requests: 0,
        replies: 0,
        errors: 0,
        totalUs: 0,
        maxUs: 0,
      };
      this.#byName.set(name, stats);
    }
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
}
