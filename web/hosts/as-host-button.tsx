import { AppWindow } from 'lucide-react';
import { useState } from 'react';
import { isFromHost } from '../../server/core/wire/hosts.ts';
import type { Launched } from '../../server/core/wire/launch.ts';
import { api } from '../api/api.ts';
import { useCapture } from '../capture/capture-context.ts';
import { openCapture } from '../shell/route.ts';
import { Button } from '../ui/button.tsx';
import { useAction } from '../ui/use-action.ts';
import { ConsentDialog } from './consent-dialog.tsx';

const TITLE = 'Launch as a desktop host would';

export function AsHostButton() {
  const { path, state, confirmLaunch } = useCapture();
  const [isAsking, setIsAsking] = useState(false);
  const launch = useAction(async () => {
    if (await confirmLaunch()) openCapture((await api.post<Launched>(`${path}/as-host`)).id);
  });
  if (isFromHost(state.header)) return null;
  return (
    <>
      <Button icon={AppWindow} title={TITLE} isBusy={launch.isBusy} onClick={() => setIsAsking(true)}>
        As host
      </Button>
      {isAsking && (
        <ConsentDialog title={TITLE} onAgree={launch.run} onClose={() => setIsAsking(false)}>
          The server starts again in the root folder, with a short PATH and only a few variables. If it fails, it is run
          some more times to find what it needs from your shell.
        </ConsentDialog>
      )}
    </>
  );
}
