import { useState } from 'react';
import { visible } from '../../server/core/text/visible.ts';
import type { Launched } from '../../server/core/wire/launch.ts';
import { api } from '../api/api.ts';
import { useCapture } from '../capture/capture-context.ts';
import { useCaptureList } from '../launcher/use-capture-list.ts';
import { openCapture } from '../shell/route.ts';
import { Badge } from '../ui/badge.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Field } from '../ui/field.tsx';
import { formatMoment } from '../ui/quantities.ts';
import { useAction } from '../ui/use-action.ts';
import './compare-dialog.css';

const LISTED_COUNT = 50;

export function CompareDialog({ onClose }: { onClose: () => void }) {
  const { id, path } = useCapture();
  const [query, setQuery] = useState('');
  const others = useCaptureList(query, LISTED_COUNT).value?.captures.filter(
    (entry) => entry.id !== id && !entry.problem,
  );
  const compare = useAction(async (other: string) => {
    const later = await api.put<Launched>(`${path}/comparison`, { other });
    onClose();
    openCapture(later.id);
  });
  return (
    <Dialog title="Compare with another capture" size="medium" onClose={onClose}>
      <Field
        label="Search the captures"
        type="search"
        value={query}
        onChange={({ target }) => setQuery(target.value)}
      />
      <ul className="compare-choices" aria-label="Captures">
        {others?.map((entry) => (
          <li key={entry.id}>
            <button type="button" onClick={() => compare.run(entry.id)}>
              <span className={entry.name ? 'truncate' : 'truncate code'}>
                {visible(entry.name ?? entry.commandLine)}
              </span>
              {entry.verdict && <Badge tone={entry.verdict.severity}>{entry.verdict.rule}</Badge>}
              {entry.verdict === null && <Badge tone="success">no finding</Badge>}
              <span className="muted number">{formatMoment(entry.startedAt)}</span>
            </button>
          </li>
        ))}
      </ul>
      {others?.length === 0 && <p className="muted">No other capture was found. To add a file, drop it on the page.</p>}
    </Dialog>
  );
}
