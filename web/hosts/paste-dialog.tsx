import { useState } from 'react';
import type { ServerListing } from '../../server/core/wire/hosts.ts';
import { api } from '../api/api.ts';
import { FormDialog } from '../ui/form-dialog.tsx';
import './paste-dialog.css';

const EXAMPLE = `"weather": {
  "command": "node",
  "args": ["/srv/weather/index.js"]
}`;

export interface Pasted {
  text: string;
  servers: ServerListing[];
}

export function PasteDialog({ onRead, onClose }: { onRead: (pasted: Pasted) => void; onClose: () => void }) {
  const [text, setText] = useState('');
  const read = async () => onRead({ text, servers: await api.post<ServerListing[]>('/hosts/pasted', { text }) });
  return (
    <FormDialog title="Paste an entry" size="medium" submitLabel="Add to the list" onSubmit={read} onClose={onClose}>
      <label className="paste-field">
        One server or a whole config, as JSON or TOML. Nothing starts until you launch it.
        <textarea
          className="code"
          rows={10}
          required
          spellCheck={false}
          placeholder={EXAMPLE}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
      </label>
    </FormDialog>
  );
}
