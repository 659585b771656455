import { type RefObject, useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from 'react';

export const ROW_HEIGHT = 24;

/** Browsers cap an element's height, sooner on a dense screen. Past this, a pixel of scrolling is more than a pixel. */
const MAX_SCROLL_RANGE = 4_000_000;

/** Where the rows stand until the user moves them. */
interface Opening {
  /** When this changes, the rows are other ones, and they open afresh. */
  key: string;
  startsAtEnd: boolean;
  /** An index that is shown in preference to either end. */
  keptInView: number | undefined;
}

export interface RowScroller {
  /** The index at the top edge. It has a fraction while a row is partly hidden. */
  top: number;
  visibleCount: number;
  /** How far the element must be able to scroll. */
  scrollRange: number;
  isFollowing: boolean;
  /** Stops following, unless every row is in view. */
  hold: () => void;
  scrollTo: (position: number | 'end') => void;
  reveal: (index: number) => void;
}

/** Scrolls any number of rows under a heading one row high. The row index is the truth, and the scrollbar follows it. */
export function useRowScroller(
  ref: RefObject<HTMLElement | null>,
  rowCount: number,
  { key, startsAtEnd, keptInView }: Opening,
): RowScroller {
  const [chosen, setPosition] = useState<number | 'end'>();
  const [openedKey, setOpenedKey] = useState(key);
  if (key !== openedKey) {
    setOpenedKey(key);
    setPosition(undefined);
  }
  const [height, setHeight] = useState(0);
  const settledTop = useRef(0);

  const visibleCount = Math.max(1, height / ROW_HEIGHT - 1);
  const lastTop = Math.max(0, rowCount - visibleCount);
  const keptTop = keptInView === undefined ? undefined : Math.max(0, keptInView - Math.floor(visibleCount / 3));
  const opening = keptTop ?? (startsAtEnd ? lastTop : 0);
  const position = chosen ?? (startsAtEnd && opening >= lastTop ? 'end' : opening);
  const top = position === 'end' ? lastTop : Math.min(position, lastTop);
  const scrollRange = Math.min(Math.round(lastTop * ROW_HEIGHT), MAX_SCROLL_RANGE);

  const scrollTo = (next: number | 'end') => setPosition(next === 'end' || next >= lastTop ? 'end' : Math.max(0, next));

  const hold = () => lastTop > 0 && setPosition(top);

  function reveal(index: number): void {
    if (index > top + visibleCount + 1 || index < top - 2)
      setPosition(Math.max(0, Math.round(index - visibleCount / 2)));
    else if (index < top) setPosition(index);
    else if (index + 1 > top + visibleCount) setPosition(index + 1 - visibleCount);
  }

  /** Whether the user has moved the scrollbar, as opposed to us, or the browser when the content shrank. */
  const isMoved = useEffectEvent(
    ({ scrollTop }: HTMLElement) => Math.abs(scrollTop - Math.min(settledTop.current, scrollRange)) >= 1,
  );

  const onScroll = useEffectEvent((element: HTMLElement) => {
    if (!isMoved(element)) return;
    settledTop.current = element.scrollTop;
    scrollTo(element.scrollTop > scrollRange - 2 ? 'end' : (element.scrollTop / scrollRange) * lastTop);
  });

  // The browser's own wheel would skip rows when the range is capped, and lose to arriving rows at the end.
  const onWheel = useEffectEvent((event: WheelEvent) => {
    if (event.ctrlKey || (scrollRange < MAX_SCROLL_RANGE && position !== 'end')) return;
    event.preventDefault();
    const rows = event.deltaY / (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? ROW_HEIGHT : 1);
    setPosition((current = position) => {
      const next = (current === 'end' ? lastTop : current) + rows;
      return next >= lastTop || lastTop === 0 ? 'end' : Math.max(0, next);
    });
  });

  useLayoutEffect(() => {
    const element = ref.current;
    if (!element || isMoved(element)) return;
    const scrollTop = lastTop === 0 ? 0 : (top / lastTop) * scrollRange;
    if (Math.abs(element.scrollTop - scrollTop) >= 1) element.scrollTo({ top: scrollTop });
    settledTop.current = element.scrollTop;
  }, [ref, top, lastTop, scrollRange]);

  useEffect(() => {
    const element = ref.current;
    if (!element) return;
    const listening = new AbortController();
    element.addEventListener('scroll', () => onScroll(element), { signal: listening.signal });
    element.addEventListener('wheel', (event) => onWheel(event), { signal: listening.signal, passive: false });
    const observer = new ResizeObserver(() => setHeight(element.clientHeight));
    observer.observe(element);
    return () => {
      listening.abort();
      observer.disconnect();
    };
  }, [ref]);

  return {
    top,
    visibleCount,
    scrollRange,
    isFollowing: position === 'end',

    hold,
    scrollTo,
    reveal,
  };
}
