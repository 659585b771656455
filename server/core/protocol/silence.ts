import type { EventOf } from '../capture/events.ts';
import type { Timed } from '../lifetime.ts';
import type { Facts } from '../report/rule.ts';
import type { Exchange } from './exchange.ts';

/** The client's oldest request that should have a reply and has none. */
export function awaitedRequest({ exchanges, waiting }: Facts): Exchange | undefined {
  for (const exchange of exchanges.client.open.values()) if (!waiting.isExcused(exchange)) return exchange;
  return undefined;
}

/** Whether a request has waited this long, or past the time-out if that is shorter. */
export function hasWaited({ lifetime, waiting }: Facts, exchange: Exchange, limitMs: number): boolean {
  return waiting.hasTimedOut(exchange) || lifetime.waitedUntilUs - exchange.sentUs >= limitMs * 1000;
}

/** The latest follow-up run of one kind. */
export function experiment(
  { lifetime }: Facts,
  trial: EventOf<'experiment'>['trial'],
): Timed<'experiment'> | undefined {
  return lifetime.events('experiment').findLast((event) => event.trial === trial);
}

/** Whether some follow-up run got a reply, which shows that the server does speak on stdio. */
export function hasAnsweredExperiment({ lifetime }: Facts): boolean {
  return lifetime.events('experiment').some(({ outcome }) => outcome !== 'silent');
}
