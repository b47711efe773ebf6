import './controls.css';
import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { formatShortcut } from './shortcuts.ts';

export interface ButtonProps extends ComponentProps<'button'> {
  icon?: LucideIcon;
  kind?: 'plain' | 'quiet' | 'primary' | 'danger';
}

export function Button({
  icon: Icon,
  kind = 'plain',
  className = '',
  children,
  ...rest
}: ButtonProps): ReactNode {
  return (
    <button type="button" className={`button ${kind} ${className}`} {...rest}>
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

interface IconButtonProps extends Omit<ButtonProps, 'children'> {
  icon: LucideIcon;
  label: string;
  shortcut?: string;
}

export function IconButton({
  label,
  shortcut,
  className = '',
  ...rest
}: IconButtonProps): ReactNode {
  const title = shortcut ? `${label} (${formatShortcut(shortcut)})` : label;
  return (
    <Button
      kind="quiet"
      className={`icon-only ${className}`}
      aria-label={label}
      title={title}
      {...rest}
    />
  );
}
