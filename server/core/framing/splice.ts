import { LEGACY_REVISIONS, MODERN_REVISION } from '../protocol/methods.ts';
import { asObject, type JsonObject, parseJson } from '../text/json.ts';
import type { Conversation } from './frame.ts';

const LONGEST_INTRUSION = 400;
const COST_OF_AN_ATTEMPT = 2000;
const FIRST_CREDIT = 40e6;
const CREDIT_PER_CHARACTER = 4;

const USUAL_STRINGS = new Set([
  ...'2.0 jsonrpc id result error method params code message data protocolVersion capabilities serverInfo'.split(' '),
  ...'name version tools description inputSchema type object properties required content text'.split(' '),
  ...LEGACY_REVISIONS,
  MODERN_REVISION,
]);

export interface Splice {
  /** Where in the head the other output begins. */
  cut: number;
  text: string;
  value: JsonObject;
  /** False when the cut lies in a string, where the message's own characters cannot be told from the intruder's. */
  isExact: boolean;
}

/** Puts a message back together after other output landed inside it. Its work is linear in the stream's size. */
export class Splicer {
  readonly #conversation: Conversation;
  #spent = 0;

  constructor(conversation: Conversation) {
    this.#conversation = conversation;
  }

  /**
   * Tries each place up to `latestCut` at which the intruder could start. Among those that give a message, it prefers
   * an awaited reply, then one that mends a usual string.
   */
  splice(head: string, latestCut: number, rest: string, streamSize: number): Splice | undefined {
    const restOfString = rest.slice(0, Math.max(0, rest.indexOf('"')));
    let best: (Splice & { score: number }) | undefined;
    let fitting = 0;
    for (let cut = latestCut; cut > 0 && cut > latestCut - LONGEST_INTRUSION; cut--) {
      if (this.#spent > FIRST_CREDIT + streamSize * CREDIT_PER_CHARACTER) break;
      const text = head.slice(0, cut) + rest;
      this.#spent += text.length + COST_OF_AN_ATTEMPT;
      const value = asObject(parseJson(text));
      if (!value) {
        if (best) break;
        continue;
      }
      const isUsual = USUAL_STRINGS.has(head.slice(head.lastIndexOf('"', cut - 1) + 1, cut) + restOfString);
      const isEnvelope = value['jsonrpc'] === '2.0' && ('method' in value || 'result' in value || 'error' in value);
      const score = (isEnvelope ? 4 : 0) + (this.#conversation.awaits(value['id']) ? 2 : 0) + (isUsual ? 1 : 0);
      fitting += 1;
      // On a tie the earliest cut wins, so that the mark covers all of the intruder.
      if (score >= (best?.score ?? 0)) best = { cut, text, value, score, isExact: isUsual };
    }
    return best && best.score >= 4 ? { ...best, isExact: best.isExact || fitting === 1 } : undefined;
  }
}
