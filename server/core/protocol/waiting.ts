import type { Lifetime } from '../lifetime.ts';
import type { Timeline } from '../timeline/timeline.ts';
import type { Exchange, ExchangeState } from './exchange.ts';
import type { Exchanges } from './exchanges.ts';
import { isHandshakeMethod } from './methods.ts';
import type { Session } from './session.ts';

/** These are required to stay open. */
const LONG_LIVED = new Set(['subscriptions/listen', 'tasks/result']);
/** These wait for a person, a model or a command, so no time-out applies. */
const UNHURRIED = new Set([
  'elicitation/create',
  'sampling/createMessage',
  'authenticate',
  'terminal/wait_for_exit',
  'session/prompt',
  'session/request_permission',
  'window/showMessageRequest',
]);

const SHORTEST_HOST_LIMIT_US = 4.5e6;

export interface WaitingFacts {
  exchanges: Exchanges;
  session: Session;
  lifetime: Lifetime;
  timeline: Timeline;
  timeoutMs: number;
}

/** Decides whether the silence after a request is legal, still tolerable, or a failure. */
export class Waiting {
  readonly #facts: WaitingFacts;

  constructor(facts: WaitingFacts) {
    this.#facts = facts;
  }

  /** When an open request will have waited too long. Infinity while its silence is legal. */
  deadlineUs(exchange: Exchange): number {
    const { exchanges, timeoutMs } = this.#facts;
    const question = exchange.asker === 'client' ? exchanges.latestQuestion : undefined;
    const waitsOnClient = question && !question.reply && !question.cancelled && question.sentUs >= exchange.sentUs;
    if (this.isExcused(exchange) || UNHURRIED.has(exchange.method) || waitsOnClient) return Infinity;
    return Math.max(exchange.activeUs, exchange.asker === 'client' ? exchanges.resumedUs : 0) + timeoutMs * 1000;
  }

  /** Whether it needs no reply at all. */
  isExcused(exchange: Exchange): boolean {
    if (exchange.cancelled === 'withdrawn' || LONG_LIVED.has(exchange.method)) return true;
    return exchange.method === 'server/discover' && this.#facts.session.hasFallenBack(exchange);
  }

  hasTimedOut(exchange: Exchange): boolean {
    if (exchange.cancelled === 'timed-out' && !this.isExcused(exchange)) return true;
    const { lifetime } = this.#facts;
    return lifetime.waitedUntilUs >= this.deadlineUs(exchange) || this.#wasAbandoned(exchange);
  }

  stateOf(exchange: Exchange): ExchangeState {
    if (exchange.reply) return exchange.reply.fate.damage === undefined ? 'answered' : 'lost';
    if (this.hasTimedOut(exchange)) return 'unanswered';
    if (exchange.cancelled !== undefined) return 'cancelled';
    const { lifetime } = this.#facts;
    if (!lifetime.isOver) return 'pending';
    return this.isExcused(exchange) || lifetime.wasAskedToStop ? 'cancelled' : 'unanswered';
  }

  /** Every request with no readable reply, oldest first within each side. */
  *unresolved(): Generator<Exchange> {
    const { client, server } = this.#facts.exchanges;
    for (const ledger of [client, server]) {
      for (const exchange of ledger.lost.values()) if (exchange.reply?.fate.damage !== undefined) yield exchange;
      yield* ledger.open.values();
    }
  }

  /** A snapshot that gives the state of the request on any row. */
  statesByRow(): (requestRow: number) => ExchangeState {
    const byRow = new Map<number, Exchange>();
    for (const exchange of this.unresolved()) byRow.set(exchange.request.row, exchange);
    const { exchanges, timeline } = this.#facts;
    return (row) => {
      const exchange = byRow.get(row);
      if (exchange) return this.stateOf(exchange);
      if (exchanges.client.moreLost.rows.has(row) || exchanges.server.moreLost.rows.has(row)) return 'lost';
      return timeline.partnerOf(row) === undefined ? 'cancelled' : 'answered';
    };
  }

  /** A host never cancels its handshake. It hangs up, and its limit may be shorter than ours. */
  #wasAbandoned(exchange: Exchange): boolean {
    const { lifetime } = this.#facts;
    if (!isHandshakeMethod(exchange.method) || !lifetime.wasAskedToStop || this.isExcused(exchange)) return false;
    return lifetime.waitedUntilUs - exchange.sentUs >= SHORTEST_HOST_LIMIT_US;
  }
}
