import { ChevronsLeftRight, ChevronsRightLeft } from 'lucide-react';
import { type Stream, STREAMS } from '../../server/core/capture/format.ts';
import './lane-headings.css';

const DIRECTIONS: Record<Stream, string> = { stdin: 'client → server', stdout: 'server → client', stderr: 'logs' };

interface LaneHeadingsProps {
  widened: Stream | undefined;
  onWiden: (stream: Stream | undefined) => void;
}

export function LaneHeadings({ widened, onWiden }: LaneHeadingsProps) {
  return (
    <div className="lane-headings" role="row" aria-rowindex={1}>
      <div role="columnheader">time</div>
      {STREAMS.map((stream) => {
        const isWide = stream === widened;
        return (
          <div key={stream} role="columnheader" data-stream={stream}>
            <button
              title={isWide ? 'Share the width again' : 'Widen this lane'}
              aria-pressed={isWide}
              onClick={() => onWiden(isWide ? undefined : stream)}
            >
              <b>{stream}</b> <span className="truncate">{DIRECTIONS[stream]}</span>
              {isWide ? <ChevronsRightLeft /> : <ChevronsLeftRight />}
            </button>
          </div>
        );
      })}
    </div>
  );
}
