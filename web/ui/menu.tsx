import { Menu as Base } from '@base-ui/react/menu';
import { Check, ChevronDown, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, type ButtonProps } from './button.tsx';
import './menu.css';

/** A button that opens its children as a menu. */
export function Menu({ label, children, ...button }: Omit<ButtonProps, 'ref'> & { label: ReactNode }) {
  return (
    <Base.Root>
      <Base.Trigger render={<Button {...button} />}>
        {label}
        <ChevronDown className="muted" />
      </Base.Trigger>
      <MenuPopup>{children}</MenuPopup>
    </Base.Root>
  );
}

export function MenuPopup({ children }: { children: ReactNode }) {
  return (
    <Base.Portal>
      <Base.Positioner align="start" sideOffset={4} collisionPadding={8}>
        <Base.Popup className="menu">{children}</Base.Popup>
      </Base.Positioner>
    </Base.Portal>
  );
}

interface ItemProps {
  /** A second, quieter line. */
  hint?: ReactNode;
  disabled?: boolean;
  children: ReactNode;
}

function ItemText({ hint, children }: ItemProps) {
  return (
    <span className="menu-text">
      <span className="truncate">{children}</span>
      {hint && <span className="menu-hint">{hint}</span>}
    </span>
  );
}

export function MenuItem({ icon: Icon, onClick, ...item }: ItemProps & { icon?: LucideIcon; onClick: () => void }) {
  return (
    <Base.Item className="menu-item" disabled={item.disabled} onClick={onClick}>
      <span className="menu-icon">{Icon && <Icon />}</span>
      <ItemText {...item} />
    </Base.Item>
  );
}

export function MenuToggle({
  isOn,
  onChange,
  ...item
}: ItemProps & { isOn: boolean; onChange: (isOn: boolean) => void }) {
  return (
    <Base.CheckboxItem
      className="menu-item"
      disabled={item.disabled}
      checked={isOn}
      onCheckedChange={onChange}
      closeOnClick
    >
      <span className="menu-icon">{isOn && <Check />}</span>
      <ItemText {...item} />
    </Base.CheckboxItem>
  );
}

export function MenuSeparator() {
  return <Base.Separator className="menu-separator" />;
}
