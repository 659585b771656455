import type { Readable } from 'node:stream';
import type { Client } from './client.ts';

/** With nothing to send, the server gets this long to show how it starts. */
const WATCH_MS = 2000;

/**
 * Passes input on to the server as it is. Resolves when every request in it has its outcome, and the input has ended
 * or has been idle for the time-out.
 */
export async function relayInput(client: Client, input: Readable | undefined): Promise<void> {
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

  await run.until(() => {
    const idleMs = (run.nowUs - (lastChunkUs ?? 0)) / 1000;
    const hasEnded = !input?.readable && (lastChunkUs !== undefined || idleMs >= WATCH_MS);
    return waits === 0 && (hasEnded || idleMs >= timeoutMs);
  });
  input?.destroy();
}
