import { constants } from 'node:os';
import { flushed } from './flushed.ts';

type Handler = () => Promise<unknown> | void;

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

const handlers = new Set<Handler>();
const controller = new AbortController();

/** Aborted once we have been asked to stop. Nothing new should start after that. */
export const interruption: AbortSignal = controller.signal;

async function stopAndExit(signal: NodeJS.Signals): Promise<void> {
  if (!interruption.aborted) {
    controller.abort();
    await Promise.allSettled([...handlers].map(async (handler) => handler()));
    await Promise.all([flushed(process.stdout), flushed(process.stderr)]);
  }
  process.exit(128 + constants.signals[signal]);
}

const onSignal = (signal: NodeJS.Signals): void => void stopAndExit(signal);

/** Runs the handler on Ctrl-C, SIGTERM or SIGHUP, and exits when all have settled, or at a second signal. */
export function onInterrupt(handler: Handler): () => void {
  if (handlers.size === 0) for (const signal of SIGNALS) process.on(signal, onSignal);
  handlers.add(handler);
  return () => {
    handlers.delete(handler);
    if (handlers.size === 0) for (const signal of SIGNALS) process.off(signal, onSignal);
  };
}
