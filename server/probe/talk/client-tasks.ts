import { randomUUID } from 'node:crypto';
import { ERROR_CODE } from '../../core/protocol/methods.ts';
import { asString, type JsonObject } from '../../core/text/json.ts';
import type { UserAnswer } from '../../core/wire/send.ts';

const POLL_MS = 500;
const RELATED_TASK = 'io.modelcontextprotocol/related-task';

interface Task {
  state: { taskId: string; status: string; statusMessage?: string; lastUpdatedAt: string } & JsonObject;
  answered: Promise<UserAnswer | undefined>;
  abort: AbortController;
}

const invalid = (message: string): UserAnswer => ({ error: { code: ERROR_CODE.invalidParams, message } });

/** The requests that a 2025-11-25 server asked us to run as tasks, whose answers it collects later. */
export class ClientTasks {
  readonly #tasks = new Map<string, Task>();

  /** The reply that hands the server its task. Aborting makes `work` give undefined. */
  start(work: (signal: AbortSignal) => Promise<UserAnswer | undefined>): UserAnswer {
    const [createdAt, abort] = [new Date().toISOString(), new AbortController()];
    const times = { createdAt, lastUpdatedAt: createdAt, ttl: null, pollInterval: POLL_MS };
    const state: Task['state'] = { taskId: randomUUID(), status: 'working', ...times };
    const answered = work(abort.signal).then((answer) => {
      state.lastUpdatedAt = new Date().toISOString();
      state.status = answer === undefined ? 'cancelled' : 'error' in answer ? 'failed' : 'completed';
      state.statusMessage = answer && 'error' in answer ? answer.error.message : undefined;
      return answer;
    });
    this.#tasks.set(state.taskId, { state, answered, abort });
    return { result: { task: { ...state } } };
  }

  /** Undefined for a request that is not about one of these tasks. */
  answer(method: string, params: JsonObject): Promise<UserAnswer> | undefined {
    const task = this.#tasks.get(asString(params['taskId']) ?? '');
    if (!task) return undefined;
    if (method === 'tasks/get') return Promise.resolve({ result: task.state });
    if (method === 'tasks/result') return collect(task);
    return method === 'tasks/cancel' ? cancel(task) : undefined;
  }
}

async function collect({ state: { taskId }, answered }: Task): Promise<UserAnswer> {
  const answer = (await answered) ?? invalid('The task was cancelled');
  return 'error' in answer ? answer : { result: { ...answer.result, _meta: { [RELATED_TASK]: { taskId } } } };
}

async function cancel({ state, answered, abort }: Task): Promise<UserAnswer> {
  if (state.status !== 'working') return invalid(`The task is already ${state.status}`);
  abort.abort();
  await answered;
  return { result: state };
}
