import { useState } from 'react';
import type { ServerListing } from '../../server/core/wire/hosts.ts';
import { Field } from '../ui/field.tsx';
import { FormDialog } from '../ui/form-dialog.tsx';

interface InputsDialogProps {
  server: ServerListing;
  onLaunch: (inputs: Record<string, string>) => Promise<void>;
  onClose: () => void;
}

export function InputsDialog({ server, onLaunch, onClose }: InputsDialogProps) {
  const [values, setValues] = useState(() => Object.fromEntries(server.inputs.map(({ id }) => [id, ''])));
  return (
    <FormDialog
      title={`Launch ${server.name}`}
      submitLabel="Launch"
      onSubmit={() => onLaunch(values)}
      onClose={onClose}
    >
      <p>VS Code asks for these once and keeps the answers to itself. What you type here is not saved.</p>
      {server.inputs.map(({ id, description }) => (
        <Field
          key={id}
          label={id}
          hint={description}
          type="password"
          value={values[id]}
          onChange={({ target }) => setValues({ ...values, [id]: target.value })}
        />
      ))}
    </FormDialog>
  );
}
