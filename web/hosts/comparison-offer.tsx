import { SquareTerminal } from 'lucide-react';
import { useState } from 'react';
import { isFromHost, pointsToHost, SHELL_COMPARISON, type ShellComparison } from '../../server/core/wire/hosts.ts';
import { visible } from '../../server/core/text/visible.ts';
import { api } from '../api/api.ts';
import { useCapture, useFeature } from '../capture/capture-context.ts';
import { Button } from '../ui/button.tsx';
import { useAction } from '../ui/use-action.ts';
import { ConsentDialog } from './consent-dialog.tsx';

/** Beside the verdict on a launch that failed under a host. */
export function ComparisonOffer() {
  const { path, state, isReadOnly, confirmLaunch } = useCapture();
  const comparison = useFeature<ShellComparison>(SHELL_COMPARISON);
  const [isAsking, setIsAsking] = useState(false);
  const compare = useAction(async () => {
    if (await confirmLaunch()) await api.post(`${path}/compare-with-shell`);
  });
  if (isReadOnly || !isFromHost(state.header) || !(comparison || pointsToHost(state.report.verdict))) return null;
  const { cwd, path: searchPath = '' } = state.header;
  return (
    <>
      <span role="status">{comparison?.note}</span>
      <Button icon={SquareTerminal} isBusy={compare.isBusy || comparison?.isRunning} onClick={() => setIsAsking(true)}>
        Compare with shell
      </Button>
      {isAsking && (
        <ConsentDialog title="Find what the host withholds" onAgree={compare.run} onClose={() => setIsAsking(false)}>
          The server is run several times, to find a variable, PATH entry or folder that it needs from your shell. The
          runs start from the recorded launch: in <code>{visible(cwd)}</code>, with the PATH{' '}
          <code>{visible(searchPath)}</code>.
        </ConsentDialog>
      )}
    </>
  );
}
