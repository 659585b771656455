import { compareCaptures } from '../core/compare/compare.ts';
import { joinCommand } from '../core/text/command-line.ts';
import { COMPARISON, type PublishedComparison } from '../core/wire/replay.ts';
import type { OpenCapture } from './open-capture.ts';

/** A live capture is compared again as it grows, in a small share of the time. */
const REFRESH = { leastMs: 100, timesCost: 20 };

const stoppers = new WeakMap<OpenCapture, () => void>();

export function stopComparing(after: OpenCapture): void {
  stoppers.get(after)?.();
  after.publish(COMPARISON, null);
}

/** Publishes on a capture how it differs from an earlier one, and keeps that true for as long as it is live. */
export function compareWith(after: OpenCapture, before: OpenCapture): void {
  stoppers.get(after)?.();
  const { command, args, startedAt } = before.followed.analysis.header;
  const baseline = { id: before.id, title: before.name ?? joinCommand([command, ...args]), startedAt };
  const publish = (comparison: PublishedComparison['comparison']): void =>
    after.publish(COMPARISON, { before: baseline, comparison } satisfies PublishedComparison);

  let [isReady, waitMs] = [false, REFRESH.leastMs];
  let timer: NodeJS.Timeout | undefined;
  const subscriptions = [
    // A listener keeps a capture open.
    before.onChange(() => {}),
    after.followed.onChange(() => {
      if (isReady) timer ??= setTimeout(refresh, waitMs).unref();
    }),
  ];
  const stop = (): void => {
    clearTimeout(timer);
    for (const unsubscribe of subscriptions) unsubscribe();
    stoppers.delete(after);
  };
  function refresh(): void {
    [isReady, timer] = [true, undefined];
    if (stoppers.get(after) !== stop) return;
    if (before.closedFor !== undefined || after.closedFor !== undefined) return stopComparing(after);
    const startMs = performance.now();
    publish(compareCaptures(before.followed, after.followed));
    waitMs = Math.max(REFRESH.leastMs, (performance.now() - startMs) * REFRESH.timesCost);
    if (!after.followed.isLive) stop();
  }

  stoppers.set(after, stop);
  publish(null);
  const ready = [
    before.followed.caughtUp(),
    after.followed.caughtUp(),
    after.conversed,
    Promise.resolve(after.run?.inspected),
  ];
  void Promise.allSettled(ready).then(refresh);
}
