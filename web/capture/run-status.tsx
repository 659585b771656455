import type { CaptureState } from '../../server/core/wire/capture-state.ts';
import { formatClock } from '../ui/quantities.ts';
import { useCapture } from './capture-context.ts';
import { useNowUs } from './use-now.ts';
import './run-status.css';

function describeEnd({ exit, report }: CaptureState): string {
  if (exit) return exit.signal === null ? `exited ${exit.code ?? ''}` : `ended by ${exit.signal}`;
  return report.checklist[0]?.state === 'failed' ? 'did not start' : 'recording ended';
}

export function RunStatus() {
  const { state } = useCapture();
  const nowUs = useNowUs(500);
  if (state.indexed < 1 && nowUs === undefined) return null;
  return (
    <span className="run-status" data-tone={nowUs === undefined ? 'neutral' : 'success'}>
      {nowUs === undefined ? describeEnd(state) : `running ${formatClock(nowUs)}`}
    </span>
  );
}
