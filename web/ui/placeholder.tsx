import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import './placeholder.css';

/** What stands in the middle of a pane that has nothing to show. */
export function Placeholder({
  icon: Icon,
  title,
  children,
}: {
  icon?: LucideIcon;
  title?: string;
  children?: ReactNode;
}) {
  return (
    <div className="placeholder">
      {Icon && <Icon />}
      {title && <h2>{title}</h2>}
      {children}
    </div>
  );
}
