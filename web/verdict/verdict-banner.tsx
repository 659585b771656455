import { LoaderCircle } from 'lucide-react';
import type { Finding } from '../../server/core/report/finding.ts';
import { placeLabel } from '../../server/core/report/place-label.ts';
import { quote } from '../../server/core/report/wording.ts';
import { useCapture } from '../capture/capture-context.ts';
import { SilenceOffer } from '../experiments/silence-offer.tsx';
import { ComparisonOffer } from '../hosts/comparison-offer.tsx';
import { Button } from '../ui/button.tsx';
import { Prose } from '../ui/prose.tsx';
import { ToneIcon } from '../ui/tone-icon.tsx';
import { Checklist } from './checklist.tsx';
import { headlineOf } from './headline.ts';
import './verdict-banner.css';

export type ShowFinding = (finding: Finding, part?: 'clients') => void;

/** A full stop within backticks ends nothing. */
const FIRST_SENTENCE = /^(?:`[^`]*`|[^`])*?\.(?= )/;

function Origin({ source }: { source: NonNullable<Finding['source']> }) {
  const { cwd } = useCapture().state.header;
  const writer = source.package ? `by ${quote(source.package)}` : `at ${quote(placeLabel(source, cwd))}`;
  const caller = source.caller ? `, reached from ${quote(placeLabel(source.caller, cwd))}` : '';
  return <Prose text={`Written ${writer}${caller}. `} />;
}

export function VerdictBanner({ onShow }: { onShow: ShowFinding }) {
  const { state } = useCapture();
  const { verdict } = state.report;
  const { tone, title, detail, isBusy } = headlineOf(state);
  const lead = FIRST_SENTENCE.exec(title)?.[0] ?? title;
  return (
    <section className="verdict" aria-label="Verdict" data-tone={tone}>
      {isBusy ? <LoaderCircle className="spinner" /> : <ToneIcon tone={tone} label={tone} />}
      <div className="verdict-text" role="status">
        <h2>
          <Prose text={lead} />
          <span className="verdict-rest">
            <Prose text={title.slice(lead.length)} />
          </span>
        </h2>
        {detail && (
          <p>
            {verdict?.source && <Origin source={verdict.source} />}
            <Prose text={detail} />
          </p>
        )}
      </div>
      <div className="verdict-foot">
        <Checklist onShow={onShow} />
        <div className="cluster">
          <SilenceOffer />
          <ComparisonOffer />
          {verdict && <Button onClick={() => onShow(verdict)}>Show</Button>}
          {verdict?.clients?.length ? (
            <Button onClick={() => onShow(verdict, 'clients')}>What clients do</Button>
          ) : null}
        </div>
      </div>
    </section>
  );
}
