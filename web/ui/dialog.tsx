import { Dialog as Base } from '@base-ui/react/dialog';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from './button.tsx';
import './dialog.css';

interface DialogProps {
  title: string;
  onClose: () => void;
  size?: 'small' | 'medium' | 'large';
  /** The buttons at the foot. */
  actions?: ReactNode;
  children: ReactNode;
}

/** A modal that is open for as long as it is rendered. */
export function Dialog({ title, onClose, size = 'small', actions, children }: DialogProps) {
  return (
    <Base.Root open onOpenChange={onClose}>
      <Base.Portal>
        <Base.Backdrop className="dialog-backdrop" />
        <Base.Popup className="dialog" data-size={size}>
          <Base.Title className="dialog-title">{title}</Base.Title>
          <div className="dialog-body stack">{children}</div>
          {actions && <div className="dialog-actions cluster">{actions}</div>}
          <div className="dialog-close">
            <IconButton label="Close" icon={X} onClick={onClose} />
          </div>
        </Base.Popup>
      </Base.Portal>
    </Base.Root>
  );
}
