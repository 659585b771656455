import { useState } from 'react';
import { joinCommand } from '../../server/core/text/command-line.ts';
import type { CaptureState } from '../../server/core/wire/capture-state.ts';
import { api } from '../api/api.ts';
import { draftOf, formOf, LaunchFields } from '../launcher/launch-fields.tsx';
import { FormDialog } from '../ui/form-dialog.tsx';
import { Notice } from '../ui/notice.tsx';
import { WireText } from '../ui/wire-text.tsx';
import './launch-dialog.css';

interface LaunchDialogProps {
  path: string;
  state: CaptureState;
  onAnswer: (isConfirmed: boolean) => void;
}

export function LaunchDialog({ path, state: { header, launchNeeds }, onAnswer }: LaunchDialogProps) {
  const [draft, setDraft] = useState(() =>
    draftOf(joinCommand([header.command, ...header.args]), header.cwd, launchNeeds.envNames),
  );
  const kept = header.configuredEnvNames.filter((name) => !launchNeeds.envNames.includes(name));
  const confirm = () => api.put(`${path}/launch`, formOf(draft)).then(() => onAnswer(true));
  return (
    <FormDialog
      title="Run this command?"
      size="medium"
      submitLabel="Run"
      onSubmit={confirm}
      onClose={() => onAnswer(false)}
    >
      {launchNeeds.consent && (
        <Notice tone="warning">
          This capture may be someone else’s, and its command would run with your rights. Read all of it, or put your
          own in its place.
          {/* An input hides the end of a long command, and whatever is invisible in it. */}
          <pre className="launch-command">
            <WireText text={draft.commandLine} />
          </pre>
        </Notice>
      )}
      {launchNeeds.envNames.length > 0 && (
        <p>A capture keeps only the names of variables. Fill in the ones that the server needs.</p>
      )}
      {kept.length > 0 && (
        <p className="muted">
          These variables keep their values, unless you set them again: <WireText text={kept.join(', ')} />
        </p>
      )}
      <LaunchFields draft={draft} onChange={setDraft} />
    </FormDialog>
  );
}
