import { asArray, asObject, asString, isObject, type JsonObject } from '../text/json.ts';
import type { Exchange } from './exchange.ts';
import { type Message, metaOf, resultOf } from './message.ts';
import {
  type Era,
  isHandshakeMethod,
  LEGACY_REVISIONS,
  type ListKey,
  LISTS,
  META,
  MODERN_REVISION,
} from './methods.ts';

const MAX_ATTEMPTS = 16;
const MAX_LISTED = 10_000;
const LIST_BY_METHOD = new Map<string, ListKey>(LISTS.map(({ method, key }) => [method, key]));

export interface Identity {
  name: string;
  version: string;
}

/** One try at opening a session: `initialize`, `server/discover`, or a modern client's request before any has succeeded. */
export interface Attempt {
  era: Era;
  exchange: Exchange;
  requested: string | undefined;
  reply: Message | undefined;
}

function identityOf(value: unknown): Identity | undefined {
  return isObject(value)
    ? { name: asString(value['name']) ?? '', version: asString(value['version']) ?? '' }
    : undefined;
}

/** What the two sides have said about themselves. */
export class Session {
  /** False for plain JSON-RPC, such as LSP and ACP. */
  isMcp = false;
  /** Both are undefined until the sides have agreed. */
  era: Era | undefined;
  revision: string | undefined;
  client: Identity | undefined;
  server: Identity | undefined;
  /** Undefined until a readable handshake has given them. */
  clientCapabilities: JsonObject | undefined;
  serverCapabilities: JsonObject | undefined;
  instructions: string | undefined;
  readonly lists: Partial<Record<ListKey, JsonObject[]>> = {};
  readonly attempts: Attempt[] = [];
  readonly #laterPages = new WeakSet<Exchange>();

  push(message: Message): void {
    const { exchange } = message;
    if (exchange?.asker !== 'client') return;
    if (message.kind === 'request') return this.#request(message, exchange);
    const attempt = this.attempts.find((candidate) => candidate.exchange === exchange);
    if (attempt) this.#settle(attempt, message);
    const key = LIST_BY_METHOD.get(exchange.method);
    if (key && Array.isArray(resultOf(message)?.[key])) this.#list(key, message, this.#laterPages.has(exchange));
  }

  /** Whether the client went on to `initialize` after this probe. */
  hasFallenBack(probe: Exchange): boolean {
    return this.attempts.some(
      ({ era, exchange }) => era === 'legacy' && exchange.request.offset > probe.request.offset,
    );
  }

  #request({ params }: Message, exchange: Exchange): void {
    if (LIST_BY_METHOD.has(exchange.method) && params?.['cursor'] !== undefined) this.#laterPages.add(exchange);
    const isAttempt = isHandshakeMethod(exchange.method) || this.revision === undefined;
    if (!isAttempt || this.attempts.length >= MAX_ATTEMPTS) return;
    const isLegacy = exchange.method === 'initialize';
    // ACP has an `initialize` with a `protocolVersion` too.
    if (isLegacy && params?.['clientCapabilities'] !== undefined && params['capabilities'] === undefined) return;
    const meta = metaOf(params);
    const requested = asString(isLegacy ? params?.['protocolVersion'] : meta?.[META.version]);
    if (requested === undefined && exchange.method !== 'server/discover') return;

    this.isMcp = true;
    this.attempts.push({ era: isLegacy ? 'legacy' : 'modern', exchange, requested, reply: undefined });
    this.client = identityOf(isLegacy ? params?.['clientInfo'] : meta?.[META.clientInfo]);
    this.clientCapabilities = asObject(isLegacy ? params?.['capabilities'] : meta?.[META.clientCapabilities]);
  }

  #settle(attempt: Attempt, reply: Message): void {
    attempt.reply = reply;
    const result = reply.kind === 'result' ? resultOf(reply) : undefined;
    const revision = result && agreedRevision(attempt, result, reply.frame.isExact);
    if (!result || revision === undefined || (attempt.era === 'modern' && this.era === 'legacy')) return;

    this.era = attempt.era;
    this.revision = revision;
    this.server = identityOf(attempt.era === 'legacy' ? result['serverInfo'] : metaOf(result)?.[META.serverInfo]);
    this.serverCapabilities = asObject(result['capabilities']);
    this.instructions = asString(result['instructions']);
  }

  #list(key: ListKey, reply: Message, isLaterPage: boolean): void {
    const earlier = isLaterPage ? (this.lists[key] ?? []) : [];
    this.lists[key] = [...earlier, ...asArray(resultOf(reply)?.[key]).filter(isObject)].slice(0, MAX_LISTED);
  }
}

function agreedRevision(
  { era, exchange, requested }: Attempt,
  result: JsonObject,
  isExact: boolean,
): string | undefined {
  if (era === 'legacy') {
    const offered = asString(result['protocolVersion']);
    if (offered !== undefined && LEGACY_REVISIONS.includes(offered)) return offered;
    // Two sides that agree on a revision newer than we know are not wrong.
    return !isExact || (offered === requested && offered !== MODERN_REVISION) ? requested : undefined;
  }
  if (exchange.method !== 'server/discover') return 'resultType' in result ? requested : undefined;
  const supported = asArray(result['supportedVersions']);
  if (!isExact || supported.includes(requested)) return requested;
  return supported.includes(MODERN_REVISION) ? MODERN_REVISION : undefined;
}
