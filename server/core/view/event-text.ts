import type { EventRecord } from '../capture/format.ts';

export function eventText(event: EventRecord): string {
  switch (event.event) {
    case 'spawn-failed':
      return `The server could not be started (${event.code})`;
    case 'end':
      return `${event.of} was closed`;
    case 'signal':
      return `${event.signal} was sent to the server`;
    case 'exit':
      return event.signal === null
        ? `The server exited with status ${event.code ?? 'unknown'}`
        : `The server was ended by ${event.signal}`;
    case 'gap':
      return `Some traffic is missing here: ${event.reason}`;
    default:
      return event.event;
  }
}
