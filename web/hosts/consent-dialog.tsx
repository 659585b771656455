import type { ReactNode } from 'react';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';

interface ConsentDialogProps {
  title: string;
  onAgree: () => void;
  onClose: () => void;
  children: ReactNode;
}

/** Asks before a server is given the variables that its host withholds. */
export function ConsentDialog({ title, onAgree, onClose, children }: ConsentDialogProps) {
  function agree(): void {
    onClose();
    onAgree();
  }
  const actions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" onClick={agree}>
        Run it
      </Button>
    </>
  );
  return (
    <Dialog title={title} actions={actions} onClose={onClose}>
      <p>{children}</p>
      <p>Those runs hand the server your shell’s variables, secrets included. They call no tool.</p>
    </Dialog>
  );
}
