import { Toolbar } from '@base-ui/react/toolbar';
import { formatCount } from '../../server/core/text/count.ts';
import { visible } from '../../server/core/text/visible.ts';
import { layOutSpans } from '../../server/core/view/span-layout.ts';
import type { RequestSpan } from '../../server/core/wire/capture-state.ts';
import { useCapture } from '../capture/capture-context.ts';
import { useNowUs } from '../capture/use-now.ts';
import { formatDuration } from '../ui/quantities.ts';
import { Section } from '../ui/section.tsx';
import type { Tone } from '../ui/tone-icon.tsx';
import './request-timeline.css';

const STATES: Record<RequestSpan['state'], [Tone, string]> = {
  answered: ['info', ''],
  pending: ['warning', ', pending'],
  cancelled: ['neutral', ', cancelled'],
  lost: ['error', ', reply lost'],
  unanswered: ['error', ', unanswered'],
};

const percent = (share: number): string => `${share * 100}%`;

export function RequestTimeline() {
  const { state, selected, selectRow } = useCapture();
  const nowUs = useNowUs(1000) ?? 0;
  const spans = state.requests.map((span) =>
    span.state === 'pending' ? { ...span, durationUs: Math.max(span.durationUs, nowUs - span.startUs) } : span,
  );
  const total = state.stats.reduce((sum, { requests }) => sum + requests, 0);
  const note =
    total > spans.length ? `The ${formatCount(spans.length)} slowest of ${formatCount(total)}` : 'Pauses are shortened';
  return (
    <Section title="Where the time went" aside={<span className="muted truncate">{note}</span>}>
      <Toolbar.Root className="request-timeline" aria-label="Requests in time">
        {layOutSpans(spans).map(({ method, bars }) => (
          <div key={method} className="request-lane">
            <span className="code truncate">{visible(method ?? 'other methods')}</span>
            <div className="request-track">
              {bars.map(({ span, left, width }) => {
                const [tone, ending] =
                  span.isError && span.state === 'answered' ? ['error', ', error'] : STATES[span.state];
                const label = `${visible(span.method)} at ${formatDuration(span.startUs)}: ${formatDuration(span.durationUs)}${ending}`;
                return (
                  <Toolbar.Button
                    key={span.row}
                    aria-label={label}
                    aria-current={selected?.row === span.row}
                    title={label}
                    data-tone={tone}
                    style={{ left: percent(left), width: percent(width) }}
                    onClick={() => selectRow(span.row)}
                  />
                );
              })}
            </div>
          </div>
        ))}
      </Toolbar.Root>
    </Section>
  );
}
