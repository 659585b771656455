import { basename, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Message } from '../../core/protocol/message.ts';
import { ERROR_CODE } from '../../core/protocol/methods.ts';
import { asObject, type JsonObject } from '../../core/text/json.ts';
import { DISMISSALS, type UserAnswer } from '../../core/wire/send.ts';
import type { Client } from '../client.ts';
import type { Answer, Answerer } from '../default-answer.ts';
import { ClientTasks } from './client-tasks.ts';
import type { Questions } from './questions.ts';

/**
 * Answers the server for a person. Elicitation and sampling are put to them only while they wait for a call of their
 * own. At any other time nobody may be looking, and the answer is the client's usual one.
 */
export class Answers {
  /** Undefined until the person has chosen any. */
  roots: string[] | undefined;
  readonly #client: Client;
  readonly #questions: Questions;
  readonly #isAttended: () => boolean;
  readonly #tasks = new ClientTasks();
  readonly #asked = new Map<Message, AbortController>();
  #installed: Answerer | undefined;

  constructor(client: Client, questions: Questions, isAttended: () => boolean) {
    this.#client = client;
    this.#questions = questions;
    this.#isAttended = isAttended;
    this.install();
    client.run.analysis.observe(({ method }) => {
      if (method !== 'notifications/cancelled') return;
      for (const [{ exchange }, abort] of this.#asked) if (exchange?.cancelled) abort.abort();
    });
  }

  /** Takes the first say, also from a replay's recorded answers. */
  install(): void {
    const usual = this.#client.answerer;
    if (usual === this.#installed) return;
    this.#client.answerer = this.#installed = (request) => this.#answer(request, usual);
  }

  /** Folders are relative to the server's own. */
  setRoots(folders: string[]): void {
    const { spec, analysis } = this.#client.run;
    this.roots = folders.map((folder) => resolve(spec.cwd, folder));
    const hasPromisedNews = asObject(analysis.session.clientCapabilities?.['roots'])?.['listChanged'] === true;
    if (analysis.session.era === 'legacy' && hasPromisedNews) this.#client.notify('notifications/roots/list_changed');
  }

  /** For one of the requests in an `input_required` result. Undefined when the signal withdraws it. */
  async input(method: string, params: JsonObject, signal: AbortSignal): Promise<UserAnswer | undefined> {
    if (DISMISSALS.has(method)) return this.#questions.ask(method, params, signal);
    if (method === 'roots/list') return this.#rootsAnswer();
    const message = `the server asks for \`${method}\`, which is not an input request`;
    return { error: { code: ERROR_CODE.methodNotFound, message } };
  }

  #answer(request: Message, usual: Answerer): Answer | undefined {
    const { method = '', params = {} } = request;
    if (method === 'roots/list' && this.roots) return this.#rootsAnswer();
    const aboutTask = this.#tasks.answer(method, params);
    if (aboutTask) return void this.#replyLater(request, aboutTask);
    if (!DISMISSALS.has(method)) return usual(request);

    const ask = async (signal: AbortSignal) =>
      this.#isAttended() ? this.#questions.ask(method, params, signal) : DISMISSALS.get(method);
    if (params['task'] !== undefined) return this.#tasks.start(ask);
    if (!this.#isAttended()) return usual(request);
    const abort = new AbortController();
    this.#asked.set(request, abort);
    return void this.#replyLater(request, ask(abort.signal));
  }

  async #replyLater(request: Message, coming: Promise<UserAnswer | undefined>): Promise<void> {
    const answer = await coming;
    this.#asked.delete(request);
    if (answer && request.id !== undefined) this.#client.answer(request.id, answer);
  }

  #rootsAnswer(): UserAnswer {
    const roots = (this.roots ?? []).map((folder) => ({ uri: pathToFileURL(folder).href, name: basename(folder) }));
    return { result: { roots } };
  }
}
