import './library.css';
import { Ellipsis } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { IconButton } from '../ui/button.tsx';
import { ContextMenu, Menu, type MenuEntry } from '../ui/menu.tsx';
import { messages } from '../ui/messages.ts';

const text = messages({
  actions: [(name: string) => `Actions for ${name}`, (name: string) => `${name} 的操作`],
});

interface EntryProps extends ComponentProps<'button'> {
  name: string;
  menu: MenuEntry[];
}

/** A line of a list, whose menu opens from a button and by right-click. */
export function Entry({ name, menu, ...button }: EntryProps): ReactNode {
  return (
    <ContextMenu items={menu}>
      <div className="entry">
        <button type="button" className="list-item" title={name} {...button} />
        <Menu items={menu}>
          <IconButton className="entry-menu" icon={Ellipsis} label={text.actions(name)} />
        </Menu>
      </div>
    </ContextMenu>
  );
}
