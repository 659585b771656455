import type { Damage, Fate } from '../framing/frame.ts';
import type { Place } from '../framing/line.ts';
import type { Side } from './message.ts';
import type { RequestId } from './request-id.ts';

/** A request and its outcome. It holds no payload, and is forgotten once it is answered in good order. */
export interface Exchange {
  asker: Side;
  id: RequestId;
  method: string;
  /** The tool or prompt that it names. */
  subject: string | undefined;
  request: Place;
  requestFate: Fate;
  sentUs: number;
  /** When the wait last began: with the request, a progress notification, or the answer to a counter-request. */
  activeUs: number;
  progressToken: unknown;
  /** `timed-out` when the asker gave that as its reason, or had waited out the time-out. */
  cancelled: 'timed-out' | 'withdrawn' | undefined;
  /** Whether a reply that fitted no request came while this one waited. */
  sawStrayReply: boolean;
  reply: { place: Place; fate: Fate; timeUs: number } | undefined;
  /** A damaged copy of the reply, when a later one took its place. */
  earlierDamage: Damage | undefined;
}

export type ExchangeState = 'pending' | 'unanswered' | 'lost' | 'cancelled' | 'answered';

/** `tools/call get_forecast`. */
export function exchangeName({ method, subject }: Pick<Exchange, 'method' | 'subject'>): string {
  return subject === undefined ? method : `${method} ${subject}`;
}

/** The moment of a request, as evidence that marks none of its bytes. */
export const askedAt = ({ sentUs, request }: Exchange): { t: number; row: number } => ({ t: sentUs, row: request.row });
