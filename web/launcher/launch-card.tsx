import { Play } from 'lucide-react';
import { useState } from 'react';
import type { Launched } from '../../server/core/wire/launch.ts';
import { api } from '../api/api.ts';
import { openCapture } from '../shell/route.ts';
import { Button } from '../ui/button.tsx';
import { Notice } from '../ui/notice.tsx';
import { Prose } from '../ui/prose.tsx';
import { useAction } from '../ui/use-action.ts';
import { draftOf, formOf, LaunchFields } from './launch-fields.tsx';
import './launch-card.css';

export function LaunchCard({ defaultCwd }: { defaultCwd: string | undefined }) {
  const [draft, setDraft] = useState(draftOf('', ''));
  const launch = useAction(async () => openCapture((await api.post<Launched>('/launches', formOf(draft))).id), {
    showsError: true,
  });
  return (
    <form
      className="launch-card card stack"
      aria-label="Launch a server"
      onSubmit={(event) => {
        event.preventDefault();
        launch.run();
      }}
    >
      <div>
        <h2>Launch a server</h2>
        <p className="muted">
          Watch its stdin, stdout and stderr through the handshake. No tool is called unless you ask.
        </p>
      </div>
      <div className="launch-card-fields">
        <LaunchFields draft={draft} defaultCwd={defaultCwd} onChange={setDraft} />
        <Button type="submit" variant="primary" icon={Play} isBusy={launch.isBusy}>
          Launch
        </Button>
      </div>
      {launch.error && (
        <Notice tone="error">
          <Prose text={launch.error} />
        </Notice>
      )}
    </form>
  );
}
