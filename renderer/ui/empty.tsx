import './controls.css';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface EmptyProps {
  icon?: LucideIcon;
  /** What to do next. */
  hint: string;
  /** A button that does it. */
  children?: ReactNode;
}

export function Empty({ icon: Icon, hint, children }: EmptyProps): ReactNode {
  return (
    <div className="empty">
      {Icon && <Icon aria-hidden />}
      <p>{hint}</p>
      {children}
    </div>
  );
}
