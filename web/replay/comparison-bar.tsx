import { GitCompareArrows, X } from 'lucide-react';
import { useEffect, useState } from 'react';
import type { Comparison } from '../../server/core/compare/comparison.ts';
import { findingCounts, otherChanges } from '../../server/core/compare/summary.ts';
import { visible } from '../../server/core/text/visible.ts';
import { captureHash } from '../../server/core/wire/address.ts';
import { COMPARISON, type PublishedComparison } from '../../server/core/wire/replay.ts';
import { api } from '../api/api.ts';
import { useCapture, useFeature } from '../capture/capture-context.ts';
import { Badge } from '../ui/badge.tsx';
import { Button, IconButton } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { formatMoment } from '../ui/quantities.ts';
import { useAction } from '../ui/use-action.ts';
import { CHANGE_TONES, ComparisonDetails } from './comparison-details.tsx';
import './strip.css';

function Summary({ comparison }: { comparison: Comparison }) {
  const counts = findingCounts(comparison);
  const fixed = comparison.findings.fixed.map(({ rule }) => `${rule} is gone`);
  const others = [...fixed, ...otherChanges(comparison)].join(' · ');
  return (
    <>
      {counts.map(({ change, text }) => (
        <Badge key={change} tone={CHANGE_TONES[change]}>
          {text}
        </Badge>
      ))}
      <span className="truncate">{others || (counts.length === 0 && 'Nothing changed')}</span>
    </>
  );
}

export function ComparisonBar() {
  const { path, state, isReadOnly } = useCapture();
  const published = useFeature<PublishedComparison>(COMPARISON);
  const [isOpen, setIsOpen] = useState(false);
  const dismiss = useAction(() => api.delete(`${path}/comparison`));
  const isReplay = !isReadOnly && state.header.replayOf !== undefined;
  useEffect(() => {
    // Nobody asked for this comparison, so its failure is no news.
    if (isReplay) api.post(`${path}/comparison`).catch(() => {});
  }, [path, isReplay]);
  if (!published) return null;
  const { before, comparison } = published;
  const earlier = (
    <a href={captureHash(before.id)} title={visible(before.title)}>
      the earlier run
    </a>
  );
  return (
    <section className="strip" aria-label="Comparison">
      <GitCompareArrows />
      <span className="muted">Compared with {earlier}</span>
      <div className="strip-text" role="status">
        {comparison ? <Summary comparison={comparison} /> : <span className="muted">Waiting for the replies…</span>}
      </div>
      <Button variant="quiet" disabled={!comparison} onClick={() => setIsOpen(true)}>
        What changed
      </Button>
      <IconButton label="Close the comparison" icon={X} onClick={dismiss.run} />
      {isOpen && comparison && (
        <Dialog title="What changed" size="medium" onClose={() => setIsOpen(false)}>
          <p className="muted truncate">
            Since {earlier} ({formatMoment(before.startedAt) || 'undated'}) of <code>{visible(before.title)}</code>
          </p>
          <ComparisonDetails comparison={comparison} onLeave={() => setIsOpen(false)} />
        </Dialog>
      )}
    </section>
  );
}
