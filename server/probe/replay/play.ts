import { resultOf } from '../../core/protocol/message.ts';
import { isHandshakeMethod, LISTS } from '../../core/protocol/methods.ts';
import { toRequestId } from '../../core/protocol/request-id.ts';
import { toBytes } from '../../core/text/wire-text.ts';
import type { LaunchSpec } from '../../process/launch-spec.ts';
import { Client } from '../client.ts';
import { listAll } from '../conversation.ts';
import { shakeHands } from '../handshake.ts';
import { Run, type RunOptions } from '../run.ts';
import type { Outcome } from '../waits.ts';
import { recordedAnswerer } from './answers.ts';
import { HandleMap, issuedHandles } from './handles.ts';
import { type RecordedCall, listOf, type Script, type Step } from './script.ts';
import { withMember } from './writes.ts';

/** After so many time-outs in a row the server is stuck, and each further request would cost another. */
const MAX_TIMEOUTS = 2;
const ROOTS_WAIT_MS = 1500;

const opensSession = ({ calls }: Step): boolean => calls.some(({ method }) => isHandshakeMethod(method));

/** Plays a script to a fresh server, and departs from it only where the recorded client would have. */
class Player {
  readonly #client: Client;
  readonly #script: Script;
  /** By the index of their step, the requests that are still open. */
  readonly #outcomes = new Map<number, Promise<void>>();
  readonly #handles = new HandleMap();
  /** For each list that was asked for, whether the server has more pages than the recording. */
  readonly #lists = new Map<string, boolean>();
  #timeouts = 0;
  #wasRefused = false;

  constructor(client: Client, script: Script) {
    this.#client = client;
    this.#script = script;
  }

  async play(): Promise<void> {
    const { steps, handshake } = this.#script;
    if (steps.length === 0) await shakeHands(this.#client, handshake);
    for (const [index, step] of steps.entries()) {
      for (const earlier of step.awaits) await this.#outcomes.get(earlier);
      if (!this.#canGoOn(step)) break;
      this.#send(step, index);
    }
    for (const [index, outcome] of this.#outcomes) if (!steps[index]?.isExcused) await outcome;
    await this.#finishOpening();
    await this.#awaitRootsRequest();
  }

  /** Many servers ask for the roots a moment after the handshake. Hanging up first would leave them waiting. */
  async #awaitRootsRequest(): Promise<void> {
    const { run } = this.#client;
    const { exchanges, session } = run.analysis;
    if (session.era !== 'legacy' || !this.#script.answers.some(({ request }) => request.method === 'roots/list'))
      return;
    const untilUs = run.nowUs + ROOTS_WAIT_MS * 1000;
    await run.until(() => !run.canWrite || run.nowUs >= untilUs || exchanges.hasSent('server', 'roots/list'));
  }

  #canGoOn(next: Step): boolean {
    const { run } = this.#client;
    const { era } = run.analysis.session;
    if (!run.canWrite || this.#timeouts >= MAX_TIMEOUTS) return false;
    if (opensSession(next)) return true;
    return era === undefined ? !this.#wasRefused : era === (this.#script.era ?? era);
  }

  /** Whether it asks for a list that is declared no more, or cancels a request that is over. */
  #isPointless({ method, params }: RecordedCall): boolean {
    const { session, exchanges } = this.#client.run.analysis;
    if (method === 'notifications/cancelled') {
      const open = exchanges.client.open.get(toRequestId(params?.['requestId']) ?? '');
      return !open || open.cancelled !== undefined;
    }
    const capability = listOf(method)?.capability;
    if (capability === undefined || !session.serverCapabilities) return false;
    return Boolean(this.#script.serverCapabilities?.[capability]) && !session.serverCapabilities[capability];
  }

  #send(step: Step, index: number): void {
    const [call] = step.calls;
    const changes = call && step.calls.length === 1 ? !this.#isPointless(call) && this.#handles.changesFor(call) : [];
    if (!changes) return this.#handles.learn(step.issued ?? {}, {});
    const text = changes.reduce(
      (json, [key, value]) => withMember(json, ['params', key], JSON.stringify(value)),
      step.text,
    );
    const noted = this.#client.send(toBytes(text), { timeoutMs: step.patienceMs }).then((outcomes) => {
      for (const outcome of outcomes) this.#note(step, outcome);
      this.#outcomes.delete(index);
    });
    this.#outcomes.set(index, noted);
  }

  #note(step: Step, outcome: Outcome): void {
    const method = outcome.exchange?.method ?? '';
    const fresh = issuedHandles(outcome.kind === 'result' ? resultOf(outcome.reply) : undefined);
    this.#handles.learn(step.issued ?? {}, fresh);
    this.#timeouts = outcome.kind === 'timed-out' && step.patienceMs === undefined ? this.#timeouts + 1 : 0;
    if (isHandshakeMethod(method)) this.#wasRefused = outcome.kind !== 'result';
    if (listOf(method)) this.#lists.set(method, Boolean(fresh.cursor));
  }

  /** A host that hung on a broken reply recorded nothing after it. The fix is proved only by what comes next. */
  async #finishOpening(): Promise<void> {
    const { session, exchanges } = this.#client.run.analysis;
    if (session.revision === undefined || this.#timeouts > 0) return;
    const wantsAll = this.#script.wantsAllLists || session.era !== this.#script.era || this.#script.steps.length === 0;
    if (wantsAll && session.era === 'legacy' && !exchanges.hasSent('client', 'notifications/initialized'))
      this.#client.notify('notifications/initialized');
    for (const { method, capability } of LISTS) {
      const isWanted = this.#lists.get(method) ?? (wantsAll && session.serverCapabilities?.[capability]);
      if (isWanted && (await listAll(this.#client, method)).kind === 'timed-out') return;
    }
  }
}

/** Plays the recorded client through this one, which from then on answers the server from the recording where it can. */
export function playScript(client: Client, script: Script): Promise<void> {
  client.answerer = recordedAnswerer(script.answers, client.answerer);
  return new Player(client, script).play();
}

/** A fresh server, and a client that has said nothing yet and declares what the recorded one did. */
export function startReplay(spec: LaunchSpec, script: Script, options: RunOptions): Client {
  return new Client(new Run(spec, options), { capabilities: script.clientCapabilities });
}
