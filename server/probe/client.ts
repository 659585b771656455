import manifest from '../../package.json' with { type: 'json' };
import { isReply, type Message, metaOf } from '../core/protocol/message.ts';
import { type Era, isHandshakeMethod, META, MODERN_REVISION } from '../core/protocol/methods.ts';
import type { RequestId } from '../core/protocol/request-id.ts';
import type { JsonObject } from '../core/text/json.ts';
import { type Answer, type Answerer, defaultAnswer } from './default-answer.ts';
import type { Run } from './run.ts';
import { type Outcome, Waits } from './waits.ts';

export const CLIENT_INFO = { name: manifest.name, version: manifest.version };

export interface ClientOptions {
  answerer?: Answerer;
  /** None by default: a server that is invited to ask may still be waiting for its answer when a short run ends. */
  capabilities?: JsonObject;
}

export interface WaitOptions {
  /** By default the run's. Progress extends it. */
  timeoutMs?: number;
  /** True by default. A handshake is never cancelled. */
  cancelsOnTimeout?: boolean;
}

const lineOf = (message: JsonObject): string => `${JSON.stringify(message)}\n`;

/** An MCP client that writes raw bytes and reads through the analysis, so that a damaged reply does not stop it. */
export class Client {
  readonly run: Run;
  readonly capabilities: JsonObject;
  answerer: Answerer;
  /** The modern era asks for logs request by request. */
  logLevel: string | undefined;
  readonly #waits: Waits;
  readonly #serverRequests = new Map<RequestId, Message>();
  /** The TypeScript SDK also starts at 0, which a careless server takes for no id at all. */
  #nextId = 0;

  constructor(run: Run, { answerer = defaultAnswer, capabilities = {} }: ClientOptions = {}) {
    this.run = run;
    this.answerer = answerer;
    this.capabilities = capabilities;
    this.#waits = new Waits(run);
    run.analysis.observe((message) => this.#hear(message));
  }

  /** The server's requests that are still open. */
  get serverRequests(): Message[] {
    return [...this.#serverRequests.values()].filter(({ exchange }) => exchange?.cancelled === undefined);
  }

  /** A request with a fresh id, in the form of the era. */
  compose(method: string, params?: JsonObject, era = this.run.analysis.session.era): JsonObject {
    while (this.run.analysis.exchanges.client.used.has(this.#nextId)) this.#nextId += 1;
    const request = { jsonrpc: '2.0', id: this.#nextId++, method, params };
    if (era !== 'modern') return request;
    const _meta = {
      [META.version]: MODERN_REVISION,
      [META.clientInfo]: CLIENT_INFO,
      [META.clientCapabilities]: this.capabilities,
      [META.logLevel]: this.logLevel,
      ...metaOf(params),
    };
    return { ...request, params: { ...params, _meta } };
  }

  request(method: string, params?: JsonObject, options: WaitOptions & { era?: Era } = {}): Promise<Outcome> {
    return this.ask(this.compose(method, params, options.era), options);
  }

  /** Sends a request that is already composed. */
  async ask(request: JsonObject, options?: WaitOptions): Promise<Outcome> {
    const [outcome] = await this.send(lineOf(request), options);
    return outcome ?? { kind: 'ended' };
  }

  notify(method: string, params?: JsonObject): void {
    this.run.write(lineOf({ jsonrpc: '2.0', method, params }));
  }

  /** Writes exactly these bytes, at once, and gives the outcome of each request that they complete. */
  send(bytes: Uint8Array | string, { timeoutMs, cancelsOnTimeout = true }: WaitOptions = {}): Promise<Outcome[]> {
    const waits: Promise<Outcome>[] = [];
    const stopObserving = this.run.analysis.observe(({ kind, exchange }) => {
      if (kind === 'request' && exchange?.asker === 'client') waits.push(this.#waits.add(exchange, timeoutMs));
    });
    this.run.write(bytes);
    stopObserving();
    return Promise.all(waits.map((wait) => (cancelsOnTimeout ? this.#cancelIfLate(wait) : wait)));
  }

  cancel(id: RequestId, reason = 'Cancelled by the user'): void {
    // An id is kept as JSON text, which `JSON.stringify` would quote again.
    const params = `{"requestId":${id},"reason":${JSON.stringify(reason)}}`;
    this.run.write(`{"jsonrpc":"2.0","method":"notifications/cancelled","params":${params}}\n`);
  }

  answer(id: RequestId, answer: Answer): void {
    if (answer instanceof Uint8Array) return this.run.write(answer);
    const reply = `{"jsonrpc":"2.0","id":${id},${JSON.stringify(answer).slice(1)}`;
    const { header, line } = this.run.analysis.traffic.framings.stdin;
    this.run.write(header && !line ? withHeader(reply) : `${reply}\n`);
  }

  async #cancelIfLate(wait: Promise<Outcome>): Promise<Outcome> {
    const outcome = await wait;
    const { kind, exchange } = outcome;
    const canCancel = exchange && this.run.analysis.session.isMcp && !isHandshakeMethod(exchange.method);
    if (kind === 'timed-out' && canCancel) this.cancel(exchange.id, 'Request timed out');
    return outcome;
  }

  #hear(message: Message): void {
    const { exchange, sender, kind, method } = message;
    if (sender === 'client' && method === 'notifications/cancelled') return this.#noteCancellations();
    if (!exchange) return;
    if (sender === 'client') {
      if (isReply(message)) this.#serverRequests.delete(exchange.id);
    } else if (kind === 'result' || kind === 'error') {
      this.#waits.settle(exchange, { kind, reply: message, exchange });
    } else {
      this.#serverRequests.set(exchange.id, message);
      // The analysis is in the middle of a record, and cannot take another.
      queueMicrotask(() => this.#offer(exchange.id, message));
    }
  }

  #offer(id: RequestId, request: Message): void {
    const answer = this.answerer(request);
    if (answer) this.answer(id, answer);
  }

  #noteCancellations(): void {
    for (const exchange of this.run.analysis.exchanges.client.open.values()) {
      if (exchange.cancelled !== undefined) this.#waits.settle(exchange, { kind: 'cancelled', exchange });
    }
  }
}

/** A message as a language server expects it. */
export function withHeader(json: string): string {
  return `Content-Length: ${Buffer.byteLength(json)}\r\n\r\n${json}`;
}
