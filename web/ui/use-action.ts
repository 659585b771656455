import { useState } from 'react';
import { messageOf } from '../../server/core/user-error.ts';
import { showToast } from './toasts.tsx';

export interface Action<Args extends unknown[]> {
  run: (...args: Args) => void;
  isBusy: boolean;
  /** Why the last run failed. */
  error: string | undefined;
}

/** Tracks what a click set off. A failure becomes a toast, unless the caller draws `error` in place. */
export function useAction<Args extends unknown[]>(
  perform: (...args: Args) => Promise<unknown>,
  { showsError = false } = {},
): Action<Args> {
  const [running, setRunning] = useState(0);
  const [error, setError] = useState<string>();

  function run(...args: Args): void {
    setRunning((count) => count + 1);
    setError(undefined);
    void perform(...args)
      .catch((failure: unknown) => {
        setError(messageOf(failure));
        if (!showsError) showToast({ tone: 'error', text: messageOf(failure) });
      })
      .finally(() => setRunning((count) => count - 1));
  }

  return { run, isBusy: running > 0, error };
}
