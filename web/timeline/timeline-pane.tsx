import { ArrowDownToLine } from 'lucide-react';
import { type CSSProperties, type KeyboardEvent, useEffect, useEffectEvent, useId, useRef, useState } from 'react';
import type { Stream } from '../../server/core/capture/format.ts';
import { MAX_WINDOW_ROWS } from '../../server/core/wire/feed-limits.ts';
import type { Command, RowWindow, Selection } from '../../server/core/wire/feed.ts';
import { useCapture } from '../capture/capture-context.ts';
import { useShortcut } from '../shell/use-shortcut.ts';
import { Button } from '../ui/button.tsx';
import { LaneHeadings } from './lane-headings.tsx';
import { laneWidths } from './lane-widths.ts';
import { openingRow } from './opening-row.ts';
import { RowMenu } from './row-menu.tsx';
import { TimelineRow } from './timeline-row.tsx';
import { ROW_HEIGHT, useRowScroller } from './use-row-scroller.ts';
import './timeline-pane.css';

/** Rows are asked for in steps of this many, with a step to spare on each side. */
const STEP_ROWS = 16;

interface TimelinePaneProps {
  window: RowWindow;
  selection: Selection | undefined;
  send: (command: Command) => void;
  onFilter: (term: string) => void;
  /** The user chose a row here. */
  onPick: () => void;
}

export function TimelinePane({ window, selection, send, onFilter, onPick }: TimelinePaneProps) {
  const { state, selectRow } = useCapture();
  const [widened, setWidened] = useState<Stream>();
  const [wasLive] = useState(state.isLive);
  const idPrefix = useId();
  const grid = useRef<HTMLDivElement>(null);
  const scroller = useRowScroller(grid, window.shownCount, {
    key: window.filter,
    startsAtEnd: wasLive,
    keptInView: window.filter === '' ? openingRow(state, window.rowCount, wasLive) : undefined,
  });
  const { top, visibleCount, isFollowing } = scroller;

  const first = isFollowing ? 'end' : Math.max(0, Math.floor(top / STEP_ROWS) - 1) * STEP_ROWS;
  const count = Math.min(Math.ceil(visibleCount) + 3 * STEP_ROWS, MAX_WINDOW_ROWS);
  useEffect(() => send({ type: 'view', first, count }), [send, first, count]);

  const revealedTurn = useRef(0);
  const reveal = useEffectEvent(scroller.reveal);
  useEffect(() => {
    if (selection?.index == null || selection.turn === revealedTurn.current) return;
    revealedTurn.current = selection.turn;
    reveal(selection.index);
  }, [selection]);

  /** Arriving rows must not carry off the one that the user is reading. */
  function pick(command: Command): void {
    scroller.hold();
    send(command);
    onPick();
  }

  const move = (by: number) => pick({ type: 'move', by });

  function onKeyDown(event: KeyboardEvent): void {
    const page = Math.floor(visibleCount);
    const all = Number.MAX_SAFE_INTEGER;
    const by = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: all, Home: -all }[event.key];
    if (event.key === 'Escape') send({ type: 'select', row: null });
    if (by === undefined) return;
    event.preventDefault();
    move(by);
  }

  const partner = selection?.view.type === 'line' ? selection.view.partner : undefined;
  useShortcut('j', () => move(1));
  useShortcut('k', () => move(-1));
  useShortcut('f', () => scroller.scrollTo('end'));
  useShortcut('g', () => partner !== undefined && selectRow(partner));

  // Until the rows for a far jump arrive, the nearest ones at hand stay, so the pane never flashes empty.
  const drawnTop = Math.max(window.first, Math.min(top, window.first + window.rows.length - visibleCount));
  const skipped = Math.floor(drawnTop) - window.first;
  const rows = window.rows.slice(skipped, skipped + Math.ceil(visibleCount) + 1);
  const selectedRow = rows.find(({ row }) => row === selection?.view.row)?.row;

  return (
    <div className="timeline-pane" style={{ '--lanes': laneWidths(state, window.filter, widened) } as CSSProperties}>
      <RowMenu onFilter={onFilter}>
        <div
          ref={grid}
          className="timeline"
          role="grid"
          aria-label="Timeline"
          aria-rowcount={window.shownCount + 1}
          aria-activedescendant={selectedRow === undefined ? undefined : idPrefix + selectedRow}
          tabIndex={0}
          onKeyDown={onKeyDown}
        >
          <div className="timeline-frame" role="presentation">
            <LaneHeadings widened={widened} onWiden={setWidened} />
            <div role="rowgroup" style={{ translate: `0 ${-Math.round((drawnTop % 1) * ROW_HEIGHT)}px` }}>
              {rows.map((view, at) => (
                <TimelineRow
                  key={view.row}
                  id={idPrefix + view.row}
                  index={window.first + skipped + at}
                  view={view}
                  highlight={view.row === selectedRow ? 'selected' : view.row === partner ? 'partner' : undefined}
                  onPick={() => pick({ type: 'select', row: view.row })}
                />
              ))}
            </div>
          </div>
          <div style={{ height: scroller.scrollRange }} />
        </div>
      </RowMenu>
      {window.shownCount === 0 && window.searched === 1 && (
        <p className="timeline-empty">
          {window.rowCount > 0 ? 'No row matches the filter.' : 'Nothing has been recorded.'}
        </p>
      )}
      {state.isLive && !isFollowing && scroller.scrollRange > 0 && (
        <Button className="timeline-follow" icon={ArrowDownToLine} onClick={() => scroller.scrollTo('end')}>
          Follow
        </Button>
      )}
    </div>
  );
}
