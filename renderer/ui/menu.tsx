import './controls.css';
import type { LucideIcon } from 'lucide-react';
import { ContextMenu as RadixContextMenu, DropdownMenu } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';
import { formatShortcut } from './shortcuts.ts';

export interface MenuItem {
  label: string;
  icon?: LucideIcon;
  shortcut?: string;
  disabled?: boolean;
  run: () => void;
}

export type MenuEntry = MenuItem | 'separator';

interface MenuProps {
  items: MenuEntry[];
  /** The button that opens a Menu, or the area of a ContextMenu. */
  children: ReactElement;
}

export function Menu({ items, children }: MenuProps): ReactNode {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{children}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className="floating menu"
          align="start"
          sideOffset={4}
          collisionPadding={8}
        >
          <Entries items={items} parts={DropdownMenu} />
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

export function ContextMenu({ items, children }: MenuProps): ReactNode {
  return (
    <RadixContextMenu.Root modal={false}>
      <RadixContextMenu.Trigger asChild>{children}</RadixContextMenu.Trigger>
      <RadixContextMenu.Portal>
        <RadixContextMenu.Content className="floating menu" collisionPadding={8}>
          <Entries items={items} parts={RadixContextMenu} />
        </RadixContextMenu.Content>
      </RadixContextMenu.Portal>
    </RadixContextMenu.Root>
  );
}

interface EntriesProps {
  items: MenuEntry[];
  parts: Pick<typeof DropdownMenu, 'Item' | 'Separator'>;
}

function Entries({ items, parts: { Item, Separator } }: EntriesProps): ReactNode {
  return items.map((item, index) =>
    item === 'separator' ? (
      <Separator key={index} className="menu-separator" />
    ) : (
      <Item key={index} className="menu-item" disabled={item.disabled} onSelect={() => item.run()}>
        <MenuItemFace {...item} />
      </Item>
    ),
  );
}

export function MenuItemFace({ icon: Icon, label, shortcut }: Omit<MenuItem, 'run'>): ReactNode {
  return (
    <>
      {Icon ? <Icon aria-hidden /> : <span className="lucide" />}
      <span className="truncate">{label}</span>
      {shortcut && <kbd aria-hidden>{formatShortcut(shortcut)}</kbd>}
    </>
  );
}
