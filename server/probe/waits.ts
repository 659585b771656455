import type { Exchange } from '../core/protocol/exchange.ts';
import type { Message } from '../core/protocol/message.ts';
import type { Run } from './run.ts';

const POLL_MS = 25;
/** The verdicts after which no wait is long enough, for a server that has not yet answered anything. */
const HOPELESS = new Set([
  'waiting-for-input',
  'wrong-transport',
  'unflushed-output',
  'content-length-framing',
  'era-mismatch',
]);

/** How a wait ended. A reply counts also when it had to be recovered. `ended` means that none can come. */
export type Outcome =
  | { kind: 'result' | 'error'; reply: Message; exchange: Exchange }
  | { kind: 'timed-out' | 'cancelled' | 'ended'; exchange?: Exchange };

interface Wait {
  resolve: (outcome: Outcome) => void;
  timeoutMs: number | undefined;
}

/** The requests of a run whose outcome someone awaits. */
export class Waits {
  readonly #run: Run;
  readonly #open = new Map<Exchange, Wait>();
  #poll: NodeJS.Timeout | undefined;

  constructor(run: Run) {
    this.#run = run;
    void run.ended.then(() => this.#endAll());
  }

  /** Without `timeoutMs`, it waits for as long as the analysis would not call the request unanswered. */
  add(exchange: Exchange, timeoutMs: number | undefined): Promise<Outcome> {
    this.#poll ??= setInterval(() => this.#check(), POLL_MS);
    return new Promise((resolve) => this.#open.set(exchange, { resolve, timeoutMs }));
  }

  settle(exchange: Exchange, outcome: Outcome): void {
    this.#open.get(exchange)?.resolve(outcome);
    this.#open.delete(exchange);
    if (this.#open.size > 0) return;
    clearInterval(this.#poll);
    this.#poll = undefined;
  }

  #check(): void {
    const { analysis, nowUs } = this.#run;
    if (this.#isHopeless()) return this.#endAll();
    const overdue = [...this.#open].filter(([exchange, { timeoutMs }]) =>
      timeoutMs === undefined
        ? nowUs >= analysis.waiting.deadlineUs(exchange)
        : nowUs >= exchange.activeUs + timeoutMs * 1000,
    );
    // The tick may also bring out a reply that lacks only its newline.
    if (overdue.length > 0) this.#run.tick();
    for (const [exchange] of overdue) this.settle(exchange, { kind: 'timed-out', exchange });
  }

  #isHopeless(): boolean {
    const { analysis } = this.#run;
    if (analysis.lifetime.gapUs !== undefined) return true;
    if (analysis.exchanges.firstAnswered) return false;
    const { verdict } = analysis.report();
    return verdict !== null && verdict.isBlocking && HOPELESS.has(verdict.rule);
  }

  #endAll(): void {
    for (const exchange of this.#open.keys()) this.settle(exchange, { kind: 'ended', exchange });
  }
}
