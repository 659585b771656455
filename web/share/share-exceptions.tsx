import { Undo2 } from 'lucide-react';
import { useState } from 'react';
import { visible } from '../../server/core/text/visible.ts';
import type { PreviewRemoval } from '../../server/core/wire/share.ts';
import { Badge } from '../ui/badge.tsx';
import { Button, IconButton } from '../ui/button.tsx';
import { Field } from '../ui/field.tsx';
import './share-exceptions.css';

interface ShareExceptionsProps {
  redact: string[];
  kept: PreviewRemoval[];
  onRemove: (texts: string[]) => void;
  onRestore: (text: string) => void;
  onUnkeep: (removal: PreviewRemoval) => void;
}

/** What the user has chosen to remove or to keep, each with a way back. */
export function ShareExceptions({ redact, kept, onRemove, onRestore, onUnkeep }: ShareExceptionsProps) {
  const [typed, setTyped] = useState('');
  return (
    <div className="share-exceptions stack">
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onRemove([typed]);
          setTyped('');
        }}
      >
        <Field label="Also remove" value={typed} onChange={(event) => setTyped(event.target.value)} />
        <Button type="submit" disabled={typed.trim() === ''}>
          Add
        </Button>
      </form>
      <ul aria-label="Your changes">
        {redact.map((text) => (
          <li key={text}>
            <Badge tone="success">Removed</Badge>
            <code className="truncate">{visible(text)}</code>
            <IconButton label={`Stop removing ${visible(text)}`} icon={Undo2} onClick={() => onRestore(text)} />
          </li>
        ))}
        {kept.map((removal) => (
          <li key={removal.valueId}>
            <Badge tone="warning">Kept</Badge>
            <code className="truncate">{visible(removal.original)}</code>
            <IconButton
              label={`Remove ${visible(removal.original)} again`}
              icon={Undo2}
              onClick={() => onUnkeep(removal)}
            />
          </li>
        ))}
      </ul>
    </div>
  );
}
