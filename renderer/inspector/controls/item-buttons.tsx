import { ArrowDown, ArrowUp, Plus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { textsIn, valueAt } from '../../../core/model/json-value.ts';
import { useEditor } from '../../state/editor.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { messages } from '../../ui/messages.ts';
import { type Change, itemsIn, type Slot, writeAll } from '../slot.ts';

export const itemText = messages({
  add: [(item: string) => `Add ${item.toLowerCase()}`, (item: string) => `添加${item}`],
  up: [(item: string) => `Move up: ${item}`, (item: string) => `上移：${item}`],
  down: [(item: string) => `Move down: ${item}`, (item: string) => `下移：${item}`],
  remove: [(item: string) => `Remove: ${item}`, (item: string) => `删除：${item}`],
});

interface AddProps {
  item: string;
  disabled?: boolean;
  onClick: () => void;
}

export function AddButton({ item, ...rest }: AddProps): ReactNode {
  return (
    <Button className="add-item" kind="quiet" icon={Plus} {...rest}>
      {itemText.add(item)}
    </Button>
  );
}

interface ItemButtonsProps {
  list: Slot;
  index: number;
  name: string;
  /** Told where the item has gone. Undefined if it was removed. */
  onMoved?: (index: number | undefined) => void;
}

export function ItemButtons({ list, index, name, onMoved }: ItemButtonsProps): ReactNode {
  const count = itemsIn(list).length;
  const moveTo = (target: number | undefined): void => {
    const order = [...itemsIn(list).keys()].toSpliced(index, 1);
    rearrange(list, target === undefined ? order : order.toSpliced(target, 0, index));
    onMoved?.(target);
  };
  return (
    <span className="item-buttons">
      {count > 1 && (
        <>
          <IconButton
            icon={ArrowUp}
            label={itemText.up(name)}
            disabled={index === 0}
            onClick={() => moveTo(index - 1)}
          />
          <IconButton
            icon={ArrowDown}
            label={itemText.down(name)}
            disabled={index === count - 1}
            onClick={() => moveTo(index + 1)}
          />
        </>
      )}
      <IconButton icon={Trash2} label={itemText.remove(name)} onClick={() => moveTo(undefined)} />
    </span>
  );
}

/** `order` has the old indexes of the items that stay. */
function rearrange(list: Slot, order: number[]): void {
  const items = order.map((index) => itemsIn(list)[index]);
  const changes: Change[] = [[list.path, items.length > 0 ? items : undefined]];
  if (list.path.at(-1) === 'all_of') {
    // The action must stay on the member that it was on.
    const path = [...list.path.slice(0, -1), 'box_index'];
    const before = valueAt(useEditor.getState().view.written, path) ?? 0;
    const after = order.indexOf(Number(before));
    if (typeof before === 'number') changes.push([path, after > 0 ? after : undefined]);
  }
  if (list.path.at(-1) === 'next') {
    const path = [...list.path.slice(0, -1), 'calls'];
    const before = textsIn(valueAt(useEditor.getState().view.written, path));
    const after = before.filter((name) => items.includes(name));
    if (after.length < before.length) changes.push([path, after.length > 0 ? after : undefined]);
  }
  writeAll(changes, undefined, list.edit);
}
