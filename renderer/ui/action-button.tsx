import { CircleHelp } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from './button.tsx';
import type { MenuItem } from './menu.tsx';

/** An action as an icon, with its name and shortcut as the tooltip. */
export function ActionButton({ action }: { action: MenuItem }): ReactNode {
  const { icon = CircleHelp, label, shortcut, disabled, run } = action;
  return (
    <IconButton
      icon={icon}
      label={label}
      shortcut={shortcut}
      disabled={disabled}
      onClick={() => run()}
    />
  );
}
