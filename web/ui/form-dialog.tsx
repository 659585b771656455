import { type ReactNode, useId } from 'react';
import { Button } from './button.tsx';
import { Dialog } from './dialog.tsx';
import { Notice } from './notice.tsx';
import { Prose } from './prose.tsx';
import { useAction } from './use-action.ts';

interface FormDialogProps {
  title: string;
  size?: 'small' | 'medium';
  submitLabel: string;
  isDestructive?: boolean;
  /** The dialog closes when this succeeds, and shows why when it fails. */
  onSubmit: () => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

export function FormDialog({ submitLabel, isDestructive, onSubmit, children, ...dialog }: FormDialogProps) {
  const id = useId();
  const submit = useAction(() => onSubmit().then(dialog.onClose), { showsError: true });
  const actions = (
    <>
      <Button onClick={dialog.onClose}>Cancel</Button>
      <Button type="submit" form={id} variant={isDestructive ? 'danger' : 'primary'} isBusy={submit.isBusy}>
        {submitLabel}
      </Button>
    </>
  );
  return (
    <Dialog {...dialog} actions={actions}>
      <form
        id={id}
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          submit.run();
        }}
      >
        {children}
      </form>
      {submit.error && (
        <Notice tone="error">
          <Prose text={submit.error} />
        </Notice>
      )}
    </Dialog>
  );
}
