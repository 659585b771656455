import { STREAMS } from '../../server/core/capture/format.ts';
import type { RowView } from '../../server/core/wire/row-view.ts';
import { ToneIcon } from '../ui/tone-icon.tsx';
import { LineCell } from './line-cell.tsx';
import './timeline-row.css';

interface TimelineRowProps {
  id: string;
  index: number;
  view: RowView;
  highlight: 'selected' | 'partner' | undefined;
  onPick: () => void;
}

export function TimelineRow({ id, index, view, highlight, onPick }: TimelineRowProps) {
  const severity = (view.marks.find((mark) => mark.severity === 'error') ?? view.marks[0])?.severity;
  const seconds = view.timeUs / 1e6;
  return (
    // oxlint-disable-next-line jsx-a11y/interactive-supports-focus -- the grid holds the focus and takes the keys
    <div
      id={id}
      className="timeline-row"
      role="row"
      aria-rowindex={index + 2}
      aria-selected={highlight === 'selected'}
      data-highlight={highlight}
      data-tone={severity}
      onMouseDown={onPick}
    >
      <div role="gridcell" className="timeline-time">
        {severity && <ToneIcon tone={severity} label={severity} />}
        <span>{seconds.toFixed(seconds < 100 ? 3 : seconds < 10_000 ? 1 : 0)}</span>
      </div>
      {view.type === 'event' ? (
        <div role="gridcell" aria-colspan={STREAMS.length} className="timeline-event">
          <span className="truncate">{view.text}</span>
        </div>
      ) : (
        STREAMS.map((stream) => (
          <div key={stream} role="gridcell" className="timeline-lane" data-stream={stream}>
            {stream === view.stream && <LineCell line={view} />}
          </div>
        ))
      )}
    </div>
  );
}
