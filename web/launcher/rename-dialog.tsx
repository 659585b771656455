import { useState } from 'react';
import { MAX_NAME_LENGTH } from '../../server/core/wire/library.ts';
import { api } from '../api/api.ts';
import { Field } from '../ui/field.tsx';
import { FormDialog } from '../ui/form-dialog.tsx';

interface RenameDialogProps {
  id: string;
  name: string;
  onRenamed?: () => void;
  onClose: () => void;
}

export function RenameDialog({ id, name: initial, onRenamed, onClose }: RenameDialogProps) {
  const [name, setName] = useState(initial);
  const save = () => api.put(`/captures/${id}/name`, { name }).then(onRenamed);
  return (
    <FormDialog title="Name this capture" submitLabel="Save" onSubmit={save} onClose={onClose}>
      <Field
        label="Name"
        hint="Leave it empty to show the command."
        maxLength={MAX_NAME_LENGTH}
        value={name}
        onChange={({ target }) => setName(target.value)}
      />
    </FormDialog>
  );
}
