import { CircleCheck } from 'lucide-react';
import { formatCount } from '../../server/core/text/count.ts';
import { useCapture } from '../capture/capture-context.ts';
import { Placeholder } from '../ui/placeholder.tsx';
import { ToneIcon } from '../ui/tone-icon.tsx';
import type { ShowFinding } from '../verdict/verdict-banner.tsx';
import { FindingDetail } from './finding-detail.tsx';
import './findings-tab.css';

/** The finding that the user asked for. Each request is a new object, so asking again scrolls again. */
export interface FindingFocus {
  id: string;
  part?: 'clients';
}

export function FindingsTab({ focus, onShow }: { focus: FindingFocus | undefined; onShow: ShowFinding }) {
  const { state, selected } = useCapture();
  const { findings } = state.report;
  const byId = (id: string | undefined) => findings.find((finding) => finding.id === id);
  const onRow = selected?.marks.map((mark) => byId(mark.finding)).filter((finding) => finding !== undefined);
  const current = byId(focus?.id) ?? onRow?.[0] ?? findings[0];
  if (!current) return <Placeholder icon={CircleCheck}>No finding.</Placeholder>;

  return (
    <div className="findings-tab">
      {findings.length > 1 && (
        <ul className="findings-list" aria-label="Findings">
          {findings.map((finding) => (
            <li key={finding.id} data-is-consequence={finding.causedBy !== undefined}>
              <button aria-current={finding === current} onClick={() => onShow(finding)}>
                <ToneIcon tone={finding.severity} label={finding.severity} />
                <span className="truncate">{finding.rule}</span>
                {finding.count > 1 && <span className="muted">×{formatCount(finding.count)}</span>}
              </button>
            </li>
          ))}
        </ul>
      )}
      <FindingDetail key={current.id} finding={current} cause={byId(current.causedBy)} focus={focus} onShow={onShow} />
    </div>
  );
}
