import type { Conversation } from '../framing/frame.ts';
import { placeOf } from '../framing/line.ts';
import { asString, isObject, type JsonObject } from '../text/json.ts';
import type { Exchange } from './exchange.ts';
import { Ledger } from './ledger.ts';
import { errorOf, type Message, metaOf, otherSide, type Side } from './message.ts';
import { ERROR_CODE } from './methods.ts';
import { type RequestId, toRequestId } from './request-id.ts';

const TIMED_OUT = /time[ds]?[ _-]?out|deadline/i;
/** Either side may send these, so one that looks like the other side's is no copy of it. */
export const SYMMETRIC_METHODS = /^(?:ping|notifications\/(?:cancelled|progress|tasks\/status)|tasks\/.*|\$\/.*)$/;
const PLACEHOLDER_IDS = new Set<RequestId>([0, -1, '""', '"0"', '"null"', '"unknown"']);
const MAX_METHODS = 1000;

/** Pairs replies with requests, in both directions. It notes on each message what it found. */
export class Exchanges {
  readonly client = new Ledger();
  readonly server = new Ledger();
  /** The newest request from the client. */
  latest: Exchange | undefined;
  /** The newest request from the server that a call could be waiting on, which a ping is not. */
  latestQuestion: Exchange | undefined;
  /** The server's first and latest replies to it. */
  firstAnswered: Exchange | undefined;
  lastAnswered: Exchange | undefined;
  /** When the client last answered such a request, which restarts the wait for every call that needed the answer. */
  resumedUs = 0;
  readonly #timeoutUs: number;
  readonly #byProgressToken = new Map<unknown, Exchange>();
  readonly #methods: Record<Side, Set<string>> = { client: new Set(), server: new Set() };
  readonly #hasSentNonsense: Record<Side, boolean> = { client: false, server: false };

  constructor(timeoutMs: number) {
    this.#timeoutUs = timeoutMs * 1000;
  }

  push(message: Message, nowUs: number): void {
    if (message.method === undefined) return this.#reply(message, nowUs);
    const methods = this.#methods[message.sender];
    if (methods.size < MAX_METHODS) methods.add(message.method);
    if (message.kind === 'request' && message.id !== undefined)
      this.#request(message, message.id, message.method, nowUs);
    else this.#notification(message, nowUs);
  }

  hasSent(side: Side, method: string): boolean {
    return this.#methods[side].has(method);
  }

  /** After a side has sent something unreadable, an error with no id is the right answer to it. */
  noteNonsense(side: Side): void {
    this.#hasSentNonsense[side] = true;
  }

  /** How the framer of `sender`'s stream sees the conversation. */
  conversation(sender: Side): Conversation {
    const peer = otherSide(sender);
    const awaits = (value: unknown): boolean => {
      const id = toRequestId(value);
      return id !== undefined && (this[peer].isOpen(id) || this[peer].lost.get(id)?.reply?.fate.damage !== undefined);
    };
    const isQuotation = ({ id, method }: JsonObject): boolean => {
      if (typeof method === 'string')
        return this.hasSent(peer, method) && (!SYMMETRIC_METHODS.test(method) || awaits(id));
      const known = toRequestId(id);
      return known !== undefined && !awaits(id) && this[peer].used.has(known) && !this[peer].lost.has(known);
    };
    return { awaits, isQuotation };
  }

  #request(message: Message, id: RequestId, method: string, nowUs: number): void {
    const ledger = this[message.sender];
    if (ledger.used.has(id)) message.anomaly = ledger.open.has(id) ? 'open-id' : 'reused-id';
    if (message.anomaly === 'open-id') message.frame.fate.damage ??= 'duplicate-id';
    const exchange: Exchange = {
      asker: message.sender,
      id,
      method,
      subject: method === 'tools/call' || method === 'prompts/get' ? asString(message.params?.['name']) : undefined,
      request: placeOf(message.frame),
      requestFate: message.frame.fate,
      sentUs: nowUs,
      activeUs: nowUs,
      progressToken: metaOf(message.params)?.['progressToken'] ?? message.params?.['workDoneToken'],
      cancelled: undefined,
      sawStrayReply: false,
      reply: undefined,
      earlierDamage: undefined,
    };
    message.exchange = exchange;
    ledger.add(exchange);
    if (exchange.progressToken !== undefined) this.#byProgressToken.set(exchange.progressToken, exchange);
    if (message.sender === 'client') this.latest = exchange;
    else if (method !== 'ping') this.latestQuestion = exchange;
  }

  #notification({ sender, method, params }: Message, nowUs: number): void {
    const ledger = this[sender];
    ledger.notifications += 1;
    ledger.lastNotification = method;
    if (method === 'notifications/progress' || method === '$/progress') {
      const exchange = this.#byProgressToken.get(params?.['progressToken'] ?? params?.['token']);
      if (exchange) exchange.activeUs = nowUs;
    } else if (method === 'notifications/cancelled' || method === '$/cancelRequest') {
      const id = toRequestId(params?.['requestId'] ?? params?.['id']);
      // A modern server ends the client's subscription by cancelling it.
      const exchange =
        id === undefined ? undefined : (ledger.open.get(id) ?? ledger.findLoosely(id) ?? this.#subscription(id));
      if (!exchange) return;
      const hasTimedOut =
        TIMED_OUT.test(asString(params?.['reason']) ?? '') || nowUs - exchange.activeUs >= this.#timeoutUs;
      exchange.cancelled = hasTimedOut ? 'timed-out' : 'withdrawn';
    }
  }

  #subscription(id: RequestId): Exchange | undefined {
    const exchange = this.client.open.get(id);
    return exchange?.method === 'subscriptions/listen' ? exchange : undefined;
  }

  #reply(message: Message, nowUs: number): void {
    const ledger = this[otherSide(message.sender)];
    const { id, frame } = message;
    const exchange = id === undefined ? this.#matchWithoutId(message, ledger) : this.#match(message, id, ledger);
    if (!exchange) {
      const waiting = message.anomaly === 'answers-notification' ? undefined : ledger.oldest;
      if (waiting && message.anomaly) waiting.sawStrayReply = true;
      return;
    }
    if (message.anomaly === 'changed-id') frame.fate.damage ??= 'id-mismatch';
    exchange.earlierDamage = exchange.reply?.fate.damage;
    exchange.reply = { place: placeOf(frame), fate: frame.fate, timeUs: nowUs };
    message.exchange = exchange;
    ledger.close(exchange, frame.fate.damage);
    if (exchange.progressToken !== undefined) this.#byProgressToken.delete(exchange.progressToken);
    if (message.sender === 'server') {
      this.firstAnswered ??= exchange;
      this.lastAnswered = exchange;
    } else if (exchange.method !== 'ping') this.resumedUs = nowUs;
    // Some clients start counting afresh after a probe.
    if (exchange.method === 'server/discover' && ledger.open.size === 0 && message.kind === 'error') ledger.forgetIds();
  }

  #match(message: Message, id: RequestId, ledger: Ledger): Exchange | undefined {
    const open = ledger.open.get(id);
    if (open) return open;
    const lost = ledger.lost.get(id);
    if (lost?.reply?.fate.damage !== undefined) return lost;
    const similar = ledger.findLoosely(id);
    if (similar) message.anomaly = 'changed-id';
    else if (ledger.used.has(id) && !isPlaceholder(id)) message.anomaly = 'second-reply';
    else if (ledger.notifications > 0 && fitsNotification(message)) message.anomaly = 'answers-notification';
    else message.anomaly = ledger.used.has(id) ? 'second-reply' : 'unknown-id';
    return similar;
  }

  #matchWithoutId(message: Message, ledger: Ledger): Exchange | undefined {
    const isAboutNonsense = this.#hasSentNonsense[otherSide(message.sender)] && message.kind === 'error';
    if (isAboutNonsense || !('result' in message.body || 'error' in message.body)) return undefined;
    if (ledger.notifications > 0 && (fitsNotification(message) || ledger.open.size === 0)) {
      ledger.notifications -= 1;
      message.anomaly = 'answers-notification';
      return undefined;
    }
    const cannotParse = errorOf(message)?.['code'] === ERROR_CODE.parse;
    const exchange = cannotParse ? undefined : ledger.oldest;
    message.anomaly = exchange ? 'changed-id' : 'unknown-id';
    return exchange;
  }
}

/** What code puts in a reply when the message had no id. */
const isPlaceholder = (id: RequestId | undefined): boolean => id === undefined || PLACEHOLDER_IDS.has(id);

/** What a server sends when it treats a notification as a request: a refusal, or an empty result. */
function fitsNotification(message: Message): boolean {
  const { kind, id, body } = message;
  const result = body['result'];
  if (kind === 'error') return isPlaceholder(id) || errorOf(message)?.['code'] === ERROR_CODE.methodNotFound;
  return !isObject(result) || (isPlaceholder(id) && Object.keys(result).length === 0);
}
