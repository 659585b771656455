import { RotateCw, Square, Unplug } from 'lucide-react';
import { api } from '../api/api.ts';
import { AsHostButton } from '../hosts/as-host-button.tsx';
import { ReplayMenu } from '../replay/replay-menu.tsx';
import { ShareButton } from '../share/share-button.tsx';
import { useShortcut } from '../shell/use-shortcut.ts';
import { Badge } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import { useAction } from '../ui/use-action.ts';
import { useCapture } from './capture-context.ts';
import { CaptureSwitcher } from './capture-switcher.tsx';
import { commandOf, titleOf } from './capture-title.ts';
import { RunStatus } from './run-status.tsx';
import { useRestart } from './use-restart.ts';
import './capture-bar.css';

function RunControls() {
  const { path, state } = useCapture();
  const closeStdin = useAction(() => api.post(`${path}/close-stdin`));
  const stop = useAction(() => api.post(`${path}/stop`));
  const restart = useRestart();
  useShortcut('R', () => restart.isBusy || restart.run());
  return (
    <>
      {state.run && (
        <>
          <Button icon={Unplug} disabled={!state.run.isStdinOpen} onClick={closeStdin.run}>
            Close stdin
          </Button>
          <Button icon={Square} isBusy={stop.isBusy} onClick={stop.run}>
            Stop
          </Button>
        </>
      )}
      <Button icon={RotateCw} isBusy={restart.isBusy} onClick={() => restart.run()}>
        {state.header.origin === 'tap' || state.launchNeeds.consent ? 'Launch' : 'Restart'}
      </Button>
    </>
  );
}

export function CaptureBar({ isDropped }: { isDropped: boolean }) {
  const { state, isReadOnly } = useCapture();
  const { origin, host, redacted } = state.header;
  const title = (
    <span className={state.name ? 'truncate' : 'truncate code'} title={commandOf(state)}>
      {titleOf(state)}
    </span>
  );
  return (
    <div className="capture-bar">
      {isReadOnly ? <span className="capture-title">{title}</span> : <CaptureSwitcher title={title} />}
      {!isDropped && <RunStatus />}
      {(origin === 'tap' || host) && (
        <Badge>{origin === 'tap' ? `tap${host ? ` · ${host.name}` : ''}` : `as ${host?.name}`}</Badge>
      )}
      {redacted && <Badge>redacted</Badge>}
      {isReadOnly && <Badge>read-only</Badge>}
      {!isReadOnly && (
        <fieldset className="capture-actions" aria-label="Actions" disabled={isDropped}>
          <AsHostButton />
          <ReplayMenu />
          <RunControls />
          <ShareButton />
        </fieldset>
      )}
    </div>
  );
}
