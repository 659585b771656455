import type { Damage } from '../framing/frame.ts';
import type { Exchange } from './exchange.ts';
import { IdSet, looseId, type RequestId } from './request-id.ts';

const MAX_LOST_IN_DETAIL = 1000;

/** The requests of one side. Each side has its own ids. */
export class Ledger {
  /** Oldest first. */
  readonly open = new Map<RequestId, Exchange>();
  /** Answered by a reply that the asker could not read. A readable one may still follow. */
  readonly lost = new Map<RequestId, Exchange>();
  /** The lost exchanges past the limit of detail: their request rows, and how many each damage cost. */
  readonly moreLost = { rows: new Set<number>(), counts: new Map<Damage, number>() };
  used = new IdSet();
  /** Notifications that this side sent and that nothing has wrongly answered yet. */
  notifications = 0;
  lastNotification: string | undefined;
  /** The open ids that are not plain integers, by their loose form. */
  readonly #loose = new Map<RequestId, Exchange>();

  /** Requests that reused an open id, each waiting for its turn. */
  readonly #twins = new Map<RequestId, Exchange[]>();

  get oldest(): Exchange | undefined {
    return this.open.values().next().value;
  }

  add(exchange: Exchange): void {
    if (this.open.has(exchange.id)) {
      const twins = this.#twins.get(exchange.id) ?? [];
      twins.push(exchange);
      this.#twins.set(exchange.id, twins);
      return;
    }
    this.open.set(exchange.id, exchange);
    this.used.add(exchange.id);
    if (typeof exchange.id === 'string') this.#loose.set(looseId(exchange.id), exchange);
  }

  forgetIds(): void {
    this.used = new IdSet();
  }

  isOpen(id: RequestId): boolean {
    return this.open.has(id) || this.findLoosely(id) !== undefined;
  }

  /** The open request whose id is `id` but for its type or rounding. */
  findLoosely(id: RequestId): Exchange | undefined {
    const loose = looseId(id);
    return this.#loose.get(loose) ?? (typeof loose === 'number' ? this.open.get(loose) : undefined);
  }

  close(exchange: Exchange, damage: Damage | undefined): void {
    this.open.delete(exchange.id);
    if (typeof exchange.id === 'string') this.#loose.delete(looseId(exchange.id));
    const twin = this.#twins.size > 0 ? this.#twins.get(exchange.id)?.pop() : undefined;
    if (twin) this.add(twin);
    if (damage === undefined) {
      if (this.lost.size > 0) this.lost.delete(exchange.id);
    } else if (this.lost.size < MAX_LOST_IN_DETAIL) {
      this.lost.set(exchange.id, exchange);
    } else {
      this.moreLost.rows.add(exchange.request.row);
      this.moreLost.counts.set(damage, (this.moreLost.counts.get(damage) ?? 0) + 1);
    }
  }
}
