import { useEffect, useRef } from 'react';
import type { Finding } from '../../server/core/report/finding.ts';
import { plural } from '../../server/core/report/wording.ts';
import { formatCount } from '../../server/core/text/count.ts';
import { FindingSource } from '../source/finding-source.tsx';
import { CopyButton } from '../ui/copy-button.tsx';
import { Prose } from '../ui/prose.tsx';
import { WireText } from '../ui/wire-text.tsx';
import type { ShowFinding } from '../verdict/verdict-banner.tsx';
import { ClientReactions } from './client-reactions.tsx';
import type { FindingFocus } from './findings-tab.tsx';
import { RuleExplanation } from './rule-explanation.tsx';
import './finding-detail.css';

interface FindingDetailProps {
  finding: Finding;
  cause: Finding | undefined;
  focus: FindingFocus | undefined;
  onShow: ShowFinding;
}

export function FindingDetail({ finding, cause, focus, onShow }: FindingDetailProps) {
  const { rule, severity, stream, line, count, excerpt, clients } = finding;
  const article = useRef<HTMLElement>(null);
  const clientsPart = useRef<HTMLElement>(null);
  useEffect(() => {
    if (focus?.part === 'clients') clientsPart.current?.scrollIntoView();
    else if (focus) article.current?.scrollTo(0, 0);
  }, [focus]);

  const place = [
    stream && line !== undefined && `${stream} line ${formatCount(line)}`,
    count > 1 && plural(count, 'time'),
  ];
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, so the keyboard must reach it
    <article ref={article} className="finding-detail" aria-label={rule} data-tone={severity} tabIndex={0}>
      <div className="stack">
        <header>
          <h2>{rule}</h2>
          <span className="muted">{[severity, ...place].filter(Boolean).join(' · ')}</span>
          {cause && <button onClick={() => onShow(cause)}>follows from {cause.rule}</button>}
          <CopyButton text={`${finding.message}\n${finding.fix}`} />
        </header>
        <p>
          <Prose text={finding.message} />
        </p>
        {excerpt && (
          <pre>
            <WireText text={excerpt.before} />
            <mark>
              <WireText text={excerpt.marked} />
            </mark>
            <WireText text={excerpt.after} />
          </pre>
        )}
        <FindingSource finding={finding} />
        <section>
          <h3>Fix</h3>
          <Prose text={finding.fix} />
        </section>
        <div className="finding-background stack">
          {clients && clients.length > 0 && (
            <section ref={clientsPart} aria-label="What clients do">
              <h3>What clients do</h3>
              <ClientReactions reactions={clients} />
            </section>
          )}
          <RuleExplanation id={rule} />
        </div>
      </div>
    </article>
  );
}
