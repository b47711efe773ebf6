import './controls.css';
import { X } from 'lucide-react';
import { Dialog as RadixDialog } from 'radix-ui';
import type { CSSProperties, ReactNode } from 'react';
import { IconButton } from './button.tsx';
import { messages } from './messages.ts';

const text = messages({ close: ['Close', '关闭'] });

interface DialogProps {
  title: string;
  onClose: () => void;
  width?: number;
  /** Shown at the bottom right, the main one last. */
  buttons?: ReactNode;
  children: ReactNode;
}

/** Open for as long as it is rendered. */
export function Dialog({ title, onClose, width, buttons, children }: DialogProps): ReactNode {
  const style = width ? ({ '--dialog-width': `${width}px` } as CSSProperties) : undefined;
  return (
    <RadixDialog.Root open onOpenChange={onClose}>
      <RadixDialog.Portal>
        <RadixDialog.Overlay className="veil" />
        <RadixDialog.Content
          className="floating dialog stack"
          style={style}
          aria-describedby={undefined}
        >
          <RadixDialog.Title>{title}</RadixDialog.Title>
          {children}
          {buttons && <div className="row dialog-buttons">{buttons}</div>}
          <IconButton className="dialog-close" icon={X} label={text.close} onClick={onClose} />
        </RadixDialog.Content>
      </RadixDialog.Portal>
    </RadixDialog.Root>
  );
}
