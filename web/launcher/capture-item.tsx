import { Pencil, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { formatSize } from '../../server/core/text/size.ts';
import { captureHash } from '../../server/core/wire/address.ts';
import type { CaptureEntry } from '../../server/core/wire/library.ts';
import { api } from '../api/api.ts';
import { Badge } from '../ui/badge.tsx';
import { IconButton } from '../ui/button.tsx';
import { FormDialog } from '../ui/form-dialog.tsx';
import { formatMoment } from '../ui/quantities.ts';
import { ToneIcon } from '../ui/tone-icon.tsx';
import { WireText } from '../ui/wire-text.tsx';
import { RenameDialog } from './rename-dialog.tsx';
import './capture-item.css';

const ORIGINS = { launch: undefined, tap: 'tap', import: 'imported' };

export function CaptureItem({ entry, onChange }: { entry: CaptureEntry; onChange: () => void }) {
  const [dialog, setDialog] = useState<'rename' | 'delete'>();
  const close = () => setDialog(undefined);
  const { verdict, problem } = entry;
  const title = entry.name ?? (entry.commandLine || entry.id);
  const tone = problem || verdict === undefined ? 'neutral' : (verdict?.severity ?? 'success');
  const origin = [ORIGINS[entry.origin], entry.host].filter(Boolean).join(' · ');

  return (
    <li className="capture-item">
      <a href={captureHash(entry.id)}>
        <ToneIcon tone={tone} label={tone === 'success' ? 'no finding' : undefined} />
        <span className="capture-item-text">
          <span className={entry.name ? 'truncate' : 'truncate code'}>
            <WireText text={title} />
          </span>
          <span className="truncate muted">
            <WireText text={problem ?? (entry.name ? entry.commandLine : entry.cwd)} />
          </span>
        </span>
        {verdict && <Badge tone={verdict.severity}>{verdict.rule}</Badge>}
        {origin && <Badge>{origin}</Badge>}
        {entry.isLive && <Badge tone="success">live</Badge>}
        <span className="capture-item-time muted number">{formatMoment(entry.startedAt)}</span>
        <span className="capture-item-size muted number">{formatSize(entry.sizeBytes)}</span>
      </a>
      <IconButton label={`Name ${title}`} icon={Pencil} onClick={() => setDialog('rename')} />
      <IconButton label={`Delete ${title}`} icon={Trash2} onClick={() => setDialog('delete')} />
      {dialog === 'rename' && (
        <RenameDialog id={entry.id} name={entry.name ?? ''} onRenamed={onChange} onClose={close} />
      )}
      {dialog === 'delete' && (
        <FormDialog
          title="Delete this capture?"
          submitLabel="Delete"
          isDestructive
          onSubmit={() => api.delete(`/captures/${entry.id}`).then(onChange)}
          onClose={close}
        >
          <p className="code truncate">{title}</p>
          <p>
            This frees {formatSize(entry.sizeBytes)} and cannot be undone.
            {entry.isLive && entry.origin === 'launch' && ' Its server is stopped first.'}
          </p>
        </FormDialog>
      )}
    </li>
  );
}
