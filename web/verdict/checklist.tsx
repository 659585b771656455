import { Check, Ellipsis, Minus, TriangleAlert, X } from 'lucide-react';
import type { Finding } from '../../server/core/report/finding.ts';
import { useCapture } from '../capture/capture-context.ts';
import './checklist.css';

const LOOKS = {
  passed: { Icon: Check, tone: 'success' },
  warned: { Icon: TriangleAlert, tone: 'warning' },
  failed: { Icon: X, tone: 'error' },
  pending: { Icon: Ellipsis, tone: 'info' },
  untried: { Icon: Minus, tone: 'neutral' },
};

export function Checklist({ onShow }: { onShow: (finding: Finding) => void }) {
  const { checklist, findings } = useCapture().state.report;
  return (
    <ol className="checklist" aria-label="Checklist">
      {checklist.map((step) => {
        const { Icon, tone } = LOOKS[step.state];
        const finding = findings.find(({ id }) => id === step.finding);
        const content = (
          <>
            <Icon />
            {step.stage}
            <span className="visually-hidden">: {step.state}</span>
          </>
        );
        return (
          <li key={step.stage} data-tone={tone} title={step.state}>
            {finding ? <button onClick={() => onShow(finding)}>{content}</button> : <span>{content}</span>}
          </li>
        );
      })}
    </ol>
  );
}
