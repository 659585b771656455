import { FileSearch } from 'lucide-react';
import { useState } from 'react';
import type { Finding } from '../../server/core/report/finding.ts';
import { type LocatePlan, type LocateRequest, LOCATING } from '../../server/core/wire/locate.ts';
import { api } from '../api/api.ts';
import { useCapture, useFeature } from '../capture/capture-context.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { useAction } from '../ui/use-action.ts';
import { WireText } from '../ui/wire-text.tsx';

/** Reruns the server traced, and asks first when that could mean repeating calls. */
export function LocateButton({ finding }: { finding: Finding }) {
  const { path, confirmLaunch } = useCapture();
  const isRunning = useFeature<boolean>(LOCATING) ?? false;
  const [calls, setCalls] = useState<string[]>();

  const locate = useAction((repeatsCalls: boolean) => {
    setCalls(undefined);
    return api.post(`${path}/locate`, { finding: finding.id, repeatsCalls } satisfies LocateRequest);
  });
  const begin = useAction(async () => {
    if (!(await confirmLaunch())) return;
    const plan = await api.get<LocatePlan>(`${path}/locate?${new URLSearchParams({ finding: finding.id })}`);
    if (plan.calls.length > 0) setCalls(plan.calls);
    else locate.run(false);
  });
  const isBusy = isRunning || locate.isBusy;

  return (
    <div className="cluster">
      <Button icon={FileSearch} isBusy={isBusy} onClick={begin.run}>
        {isBusy ? 'Finding the line…' : 'Find the line'}
      </Button>
      <span className="muted">Starts the server again, traced.</span>
      {calls && (
        <Dialog
          title="Repeat these calls?"
          onClose={() => setCalls(undefined)}
          actions={
            <>
              <Button onClick={() => locate.run(false)}>Try without them</Button>
              <Button variant="primary" onClick={() => locate.run(true)}>
                Repeat and trace
              </Button>
            </>
          }
        >
          <p>The bytes appeared after these calls. Whatever they do, such as sending or deleting, will happen again.</p>
          <ol className="code">
            {calls.map((call, index) => (
              // oxlint-disable-next-line react/no-array-index-key -- a call can be repeated, and the list never changes
              <li key={index} className="truncate" title={call}>
                <WireText text={call} />
              </li>
            ))}
          </ol>
        </Dialog>
      )}
    </div>
  );
}
