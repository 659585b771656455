import type { Readable } from 'node:stream';
import type { Client } from './client.ts';

const POLL_MS = 25;
/** With nothing to send, the server gets this long to show how it starts. */
const WATCH_MS = 2000;

/**
 * Passes input on to the server as it is. Resolves when every request in it has its outcome, and the input has ended
 * or has been idle for the time-out.
 */
export function relayInput(client: Client, input: Readable | undefined): Promise<void> {
  const { run } = client;
  const { timeoutMs } = run.analysis.header;
  let lastChunkUs: number | undefined;
  let waits = 0;
  input
    ?.on('error', () => {})
    .on('data', (chunk: Buffer) => {
      lastChunkUs = run.nowUs;
      waits += 1;
      void client.send(chunk, { cancelsOnTimeout: false }).then(() => (waits -= 1));
    });

  const isDone = (): boolean => {
    const idleMs = (run.nowUs - (lastChunkUs ?? 0)) / 1000;
    const hasEnded = !input?.readable && (lastChunkUs !== undefined || idleMs >= WATCH_MS);
    return run.isOver || (waits === 0 && (hasEnded || idleMs >= timeoutMs));
  };
  return new Promise((resolve) => {
    const poll = setInterval(() => {
      if (!isDone()) return;
      clearInterval(poll);
      input?.destroy();
      resolve();
    }, POLL_MS);
  });
}
