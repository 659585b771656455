import type { JsonObject } from '../../core/text/json.ts';
import { UserError } from '../../core/user-error.ts';
import { DISMISSALS, type Question, type UserAnswer } from '../../core/wire/send.ts';

/** The tab may have been closed, and the server must not wait for ever. */
const PATIENCE_MS = 10 * 60_000;

/** What the server has asked that only a person can answer. */
export class Questions {
  readonly #open = new Map<number, { question: Question; settle: (answer?: UserAnswer) => void }>();
  readonly #onChange: () => void;
  #lastId = 0;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  get open(): Question[] {
    return [...this.#open.values()].map(({ question }) => question);
  }

  /** Undefined when the question is withdrawn. */
  ask(method: string, params: JsonObject, signal: AbortSignal): Promise<UserAnswer | undefined> {
    if (signal.aborted) return Promise.resolve(undefined);
    return new Promise((resolve) => {
      const id = ++this.#lastId;
      const withdraw = (): void => settle();
      const timer = setTimeout(() => settle(DISMISSALS.get(method)), PATIENCE_MS).unref();
      const settle = (answer?: UserAnswer): void => {
        clearTimeout(timer);
        signal.removeEventListener('abort', withdraw);
        this.#open.delete(id);
        this.#onChange();
        resolve(answer);
      };
      signal.addEventListener('abort', withdraw);
      this.#open.set(id, { question: { id, method, params }, settle });
      this.#onChange();
    });
  }

  withdrawAll(): void {
    for (const { settle } of this.#open.values()) settle();
  }

  answer(id: number, answer: UserAnswer): void {
    const open = this.#open.get(id);
    if (!open) throw new UserError('The server no longer waits for this answer.');
    open.settle(answer);
  }
}
