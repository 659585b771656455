import type { Message } from '../../core/protocol/message.ts';
import { asObject, asString, type JsonObject } from '../../core/text/json.ts';

const KEYS = ['cursor', 'requestState', 'taskId'] as const;

/** Opaque values that a server gives out and a later request hands back. They mean nothing to another process. */
export type Handles = Partial<Record<(typeof KEYS)[number], string>>;

type Request = Pick<Message, 'params'>;

export function issuedHandles(result: JsonObject | undefined): Handles {
  return {
    cursor: asString(result?.['nextCursor']),
    requestState: asString(result?.['requestState']),
    taskId: asString((asObject(result?.['task']) ?? result)?.['taskId']),
  };
}

export const usesHandle = ({ params }: Request): boolean => KEYS.some((key) => params?.[key] !== undefined);

/** Puts the fresh server's handles in the place of the recorded server's. */
export class HandleMap {
  /** Undefined where the fresh server gave out none. */
  readonly #fresh = new Map<string, string | undefined>();

  learn(recorded: Handles, fresh: Handles): void {
    for (const key of KEYS) {
      const name = `${key} ${recorded[key]}`;
      // A poll only repeats its task's id, and may fail while the task goes on.
      const isRepeat = key === 'taskId' && this.#fresh.has(name);
      if (recorded[key] !== undefined && !isRepeat) this.#fresh.set(name, fresh[key]);
    }
  }

  /** The members of `params` to change. Undefined if the request continues something that never began this time. */
  changesFor({ params }: Request): [key: string, value: string][] | undefined {
    const changes: [string, string][] = [];
    for (const key of KEYS) {
      const recorded = asString(params?.[key]);
      if (recorded === undefined || !this.#fresh.has(`${key} ${recorded}`)) continue;
      const fresh = this.#fresh.get(`${key} ${recorded}`);
      if (fresh === undefined) return undefined;
      if (fresh !== recorded) changes.push([key, fresh]);
    }
    return changes;
  }
}
