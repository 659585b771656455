import { Field as Base } from '@base-ui/react/field';
import type { ComponentProps } from 'react';
import './field.css';

/** A labelled text input, in the code font. */
export function Field({ label, hint, ...input }: ComponentProps<'input'> & { label: string; hint?: string }) {
  return (
    <Base.Root className="field">
      <Base.Label className="field-label">{label}</Base.Label>
      <Base.Control className="code" autoComplete="off" spellCheck={false} {...input} />
      {hint && <Base.Description className="field-hint">{hint}</Base.Description>}
    </Base.Root>
  );
}
