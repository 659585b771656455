import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';
import './button.css';

export interface ButtonProps extends ComponentProps<'button'> {
  variant?: 'default' | 'primary' | 'quiet' | 'danger';
  icon?: LucideIcon;
  /** Shows a spinner and ignores clicks, but keeps the focus, which `disabled` would drop. */
  isBusy?: boolean;
}

export function Button({
  variant = 'default',
  icon,
  isBusy = false,
  children,
  className,
  onClick,
  ...rest
}: ButtonProps) {
  const Icon = isBusy ? LoaderCircle : icon;
  return (
    <button
      type="button"
      className={`button ${className ?? ''}`}
      data-variant={variant}
      aria-busy={isBusy}
      onClick={isBusy ? (event) => event.preventDefault() : onClick}
      {...rest}
    >
      {Icon && <Icon className={isBusy ? 'spinner' : undefined} />}
      {children}
    </button>
  );
}

export function IconButton({ label, ...rest }: Omit<ButtonProps, 'children'> & { label: string; icon: LucideIcon }) {
  return <Button variant="quiet" className="icon-button" aria-label={label} title={label} {...rest} />;
}
