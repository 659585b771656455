import { useEffect, useState } from 'react';
import { useCapture } from './capture-context.ts';

/** The time on a live capture's clock, which runs on between records. Undefined once the capture has ended. */
export function useNowUs(everyMs: number): number | undefined {
  const { isLive, header } = useCapture().state;
  const [nowMs, setNowMs] = useState(Date.now);
  useEffect(() => {
    const timer = isLive ? setInterval(() => setNowMs(Date.now()), everyMs) : undefined;
    return () => clearInterval(timer);
  }, [isLive, everyMs]);
  return isLive ? Math.max(0, nowMs - Date.parse(header.startedAt) || 0) * 1000 : undefined;
}
