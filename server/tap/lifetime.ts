import { type ChildProcess, spawn } from 'node:child_process';
import { constants } from 'node:os';
import type { Recorder } from './recorder.ts';

const FORWARDED: NodeJS.Signals[] = ['SIGTERM', 'SIGINT', 'SIGHUP', 'SIGQUIT', 'SIGUSR1', 'SIGUSR2'];

/** SIGKILL cannot be forwarded, so a shell waits for our end of a pipe to close and then does it for us. */
function killWithUs(child: ChildProcess): void {
  const script = `trap '' INT TERM HUP; read line; kill -9 ${child.pid}`;
  const watchdog = spawn('/bin/sh', ['-c', script], { stdio: ['pipe', 'ignore', 'ignore'] });
  // Without a shell, the server still sees its stdin close.
  watchdog.on('error', () => {});
  child.once('exit', () => watchdog.kill('SIGKILL'));
}

/** Whatever the host does to stop the tap happens to the server. On Windows, children already end with us. */
export function forwardSignals(child: ChildProcess, recorder: Recorder): void {
  if (process.platform === 'win32') return;
  const forward = (signal: NodeJS.Signals) => {
    recorder.event({ event: 'signal', signal });
    child.kill(signal);
  };
  for (const signal of FORWARDED) process.on(signal, forward);
  child.once('exit', () => {
    for (const signal of FORWARDED) process.off(signal, forward);
  });
  killWithUs(child);
}

/** Ends as the server did, so that the host reads the same status or signal. */
export function exitLike(code: number | null, signal: NodeJS.Signals | null): never {
  if (signal === null) process.exit(code ?? 1);
  // Node ignores SIGPIPE and keeps SIGUSR1 for its debugger. Removing a listener restores the system's default.
  if (signal !== 'SIGKILL') process.on(signal, () => {}).removeAllListeners(signal);
  process.kill(process.pid, signal);
  process.exit(128 + constants.signals[signal]);
}
