import { CornerDownRight } from 'lucide-react';
import { memo } from 'react';
import { formatSize } from '../../server/core/text/size.ts';
import type { LineView } from '../../server/core/wire/row-view.ts';
import { useNowUs } from '../capture/use-now.ts';
import { Badge } from '../ui/badge.tsx';
import { formatDuration } from '../ui/quantities.ts';
import type { Tone } from '../ui/tone-icon.tsx';
import { WireText } from '../ui/wire-text.tsx';
import { LogText } from './log-text.tsx';
import './line-cell.css';

const LARGE_BYTES = 10_000;
const LONG_MARK = 40;
const TIMER_MS = 100;

const LEVEL_TONES: Record<string, Tone> = {
  info: 'info',
  notice: 'info',
  warning: 'warning',
  error: 'error',
  critical: 'error',
  alert: 'error',
  emergency: 'error',
};

function PendingBadge({ sinceUs }: { sinceUs: number }) {
  const nowUs = useNowUs(TIMER_MS);
  if (nowUs === undefined) return <Badge>no reply</Badge>;
  return <Badge tone="info">pending {(Math.max(0, nowUs - sinceUs) / 1e6).toFixed(1)} s</Badge>;
}

function StateBadge({ line }: { line: LineView }) {
  switch (line.state) {
    case 'pending':
      return <PendingBadge sinceUs={line.timeUs} />;
    case 'unanswered':
      return <Badge tone="error">unanswered</Badge>;
    case 'lost':
      return <Badge tone="error">reply lost</Badge>;
    case 'cancelled':
      return <Badge>cancelled</Badge>;
    case 'answered':
    case undefined:
      return null;
  }
}

export const LineCell = memo(function LineCell({ line }: { line: LineView }) {
  const isReply = line.kind === 'result' || line.kind === 'error';
  return (
    <>
      {line.isLabelled && (
        <span className="line-label" data-kind={line.kind}>
          {isReply && <CornerDownRight role="img" aria-label="reply to" />}
          <span className="truncate">
            <WireText text={line.method ?? line.kind} />
            {line.id !== undefined && (
              <span className="muted">
                {' '}
                #<WireText text={line.id} />
              </span>
            )}
          </span>
        </span>
      )}
      {line.level !== undefined && <Badge tone={LEVEL_TONES[line.level]}>{line.level}</Badge>}
      {line.isFailure && <Badge tone="warning">error</Badge>}
      <StateBadge line={line} />
      {line.length === 0 && line.marks.length > 0 && <Badge tone={line.marks[0]?.severity}>blank line</Badge>}
      <span className="line-preview" data-is-payload={line.isLabelled}>
        {line.preview.map(({ text, severity }, at) => {
          const Text = line.stream === 'stderr' ? LogText : WireText;
          return severity ? (
            // oxlint-disable-next-line react/no-array-index-key -- a span has no identity but its place
            <mark key={at} data-tone={severity} data-is-long={text.length > LONG_MARK}>
              <WireText text={text} />
            </mark>
          ) : (
            // oxlint-disable-next-line react/no-array-index-key -- as above
            <Text key={at} text={text} />
          );
        })}
      </span>
      {!line.isFinished && <span className="line-note">no newline</span>}
      {line.length >= LARGE_BYTES && <span className="line-note">{formatSize(line.length)}</span>}
      {isReply && line.latencyUs !== undefined && <span className="line-note">{formatDuration(line.latencyUs)}</span>}
    </>
  );
});
