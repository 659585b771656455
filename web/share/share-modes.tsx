import { useId } from 'react';
import type { RedactionMode } from '../../server/core/redaction/options.ts';
import './share-modes.css';

const CHOICES: { mode: RedactionMode; title: string; hint: string }[] = [
  { mode: 'default', title: 'Secrets and user content', hint: 'Logs and tool definitions stay.' },
  { mode: 'keep-content', title: 'Secrets only', hint: 'Arguments and results stay too.' },
  { mode: 'structure-only', title: 'All free text', hint: 'Only methods, ids and timing stay.' },
];

export function ShareModes({ mode, onChange }: { mode: RedactionMode; onChange: (mode: RedactionMode) => void }) {
  const name = useId();
  return (
    <fieldset className="share-modes">
      <legend>Remove</legend>
      {CHOICES.map((choice) => (
        <label key={choice.mode}>
          <input type="radio" name={name} checked={choice.mode === mode} onChange={() => onChange(choice.mode)} />
          {choice.title}
          <small className="muted">{choice.hint}</small>
        </label>
      ))}
    </fieldset>
  );
}
