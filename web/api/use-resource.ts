import { useEffect, useEffectEvent, useState } from 'react';
import { messageOf } from '../../server/core/user-error.ts';
import { api } from './api.ts';

export interface Resource<Value> {
  /** The latest value that loaded. It stays while the next one loads, so nothing flickers. */
  value: Value | undefined;
  error: string | undefined;
  /** Whether `value` belongs to an earlier key. */
  isStale: boolean;
  reload: () => void;
}

/** Loads a value whenever `key` changes, and again `everyMs` after each load. */
export function useLoaded<Value>(
  key: string,
  load: (signal: AbortSignal) => Promise<Value>,
  everyMs?: number,
): Resource<Value> {
  const [loaded, setLoaded] = useState<{ key?: string; value?: Value; error?: string }>({});
  const [reloads, setReloads] = useState(0);
  const loadLatest = useEffectEvent(load);

  useEffect(() => {
    const abort = new AbortController();
    let timer: number | undefined;
    async function refresh(): Promise<void> {
      const outcome = await loadLatest(abort.signal).then(
        (value) => ({ key, value, error: undefined }),
        (error: unknown) => ({ error: messageOf(error) }),
      );
      if (abort.signal.aborted) return;
      setLoaded((previous) => ({ ...previous, ...outcome }));
      if (everyMs !== undefined) timer = window.setTimeout(() => void refresh(), everyMs);
    }
    void refresh();
    return () => {
      abort.abort();
      clearTimeout(timer);
    };
    // oxlint-disable-next-line react/exhaustive-effect-dependencies -- a reload is a reason to run again
  }, [key, everyMs, reloads]);

  return {
    value: loaded.value,
    error: loaded.error,
    isStale: loaded.key !== key,
    reload: () => setReloads((count) => count + 1),
  };
}

/** What a GET of the path returns. */
export function useResource<Value>(path: string, everyMs?: number): Resource<Value> {
  return useLoaded(path, (signal) => api.get<Value>(path, signal), everyMs);
}
