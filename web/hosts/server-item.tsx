import { Play } from 'lucide-react';
import { useState } from 'react';
import { joinCommand } from '../../server/core/text/command-line.ts';
import { visible } from '../../server/core/text/visible.ts';
import type { HostLaunch, ServerListing, ServerOrigin, WrapOutcome } from '../../server/core/wire/hosts.ts';
import type { Launched } from '../../server/core/wire/launch.ts';
import { api } from '../api/api.ts';
import { openCapture } from '../shell/route.ts';
import { Badge } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import { Notice } from '../ui/notice.tsx';
import { useAction } from '../ui/use-action.ts';
import { CheckResult } from './check-result.tsx';
import { InputsDialog } from './inputs-dialog.tsx';
import { Remarks } from './remarks.tsx';
import { TapMenu } from './tap-menu.tsx';
import type { CheckProgress } from './use-server-checks.ts';

interface ServerItemProps {
  origin: ServerOrigin;
  server: ServerListing;
  check?: CheckProgress;
  onEdited?: () => void;
}

export function ServerItem({ origin, server, check, onEdited }: ServerItemProps) {
  const { name, scope, tap, isDisabled, problem, warnings, inputs } = server;
  const [isAsking, setIsAsking] = useState(false);
  const [edited, setEdited] = useState<WrapOutcome>();

  async function launchWith(answers: HostLaunch['inputs']): Promise<void> {
    const body: HostLaunch = { origin, server: server.selector, inputs: answers };
    openCapture((await api.post<Launched>('/hosts/launch', body)).id);
  }
  const launch = useAction(launchWith);
  const command = visible(joinCommand(server.commandLine));

  function noteEdit(outcome: WrapOutcome): void {
    setEdited(outcome);
    onEdited?.();
  }

  return (
    <li className="host-server">
      <div className="host-server-line">
        <b className="truncate">{visible(name)}</b>
        {scope === 'local' && <Badge>this project</Badge>}
        {isDisabled && <Badge>disabled</Badge>}
        {tap && <Badge tone="info">{tap === 'plain' ? 'tapped' : 'shielded'}</Badge>}
        <span className="host-server-command code muted truncate" title={command}>
          {command}
        </span>
        {problem === undefined && 'config' in origin && (
          <TapMenu config={origin.config} server={server} onEdited={noteEdit} />
        )}
        {problem === undefined && (
          <Button
            icon={Play}
            aria-label={`Launch ${name}`}
            isBusy={launch.isBusy}
            onClick={() => (inputs.length > 0 ? setIsAsking(true) : launch.run({}))}
          >
            Launch
          </Button>
        )}
      </div>
      <Remarks problem={problem} warnings={warnings} />
      <div aria-live="polite">
        {check && <CheckResult check={check} />}
        {edited && (
          <Notice tone="info">
            {[edited.message, ...edited.notes].join(' ')}
            {edited.backup !== undefined && <div className="muted">Backup: {edited.backup}</div>}
          </Notice>
        )}
      </div>
      {isAsking && <InputsDialog server={server} onLaunch={launchWith} onClose={() => setIsAsking(false)} />}
    </li>
  );
}
