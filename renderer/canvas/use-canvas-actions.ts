import {
  ClipboardPaste,
  Copy,
  CopyPlus,
  LayoutGrid,
  LogIn,
  Maximize,
  Pencil,
  Plus,
  Scissors,
  SquareDashed,
  Trash2,
} from 'lucide-react';
import type { Link } from '../../core/model/edit/graph-edits.ts';
import { runAction, useAction, useOffered } from '../state/actions.ts';
import { addStep, editValue, select } from '../state/editing.ts';
import { isRecipe, useEditor } from '../state/editor.ts';
import type { MenuEntry } from '../ui/menu.tsx';
import { messages } from '../ui/messages.ts';
import {
  arrange,
  copySelection,
  deleteSelection,
  duplicateSelection,
  paste,
} from './step-commands.ts';
import type { Camera } from './use-camera.ts';

const text = messages({
  add: ['Add a step', '添加步骤'],
  newStep: ['New step', '新步骤'],
  rename: ['Rename', '重命名'],
  entry: ['Start the task here', '从这里开始任务'],
  cut: ['Cut', '剪切'],
  copy: ['Copy', '复制'],
  paste: ['Paste', '粘贴'],
  duplicate: ['Duplicate', '创建副本'],
  delete: ['Delete', '删除'],
  selectAll: ['Select all steps', '全选步骤'],
  arrange: ['Arrange automatically', '自动排列'],
  fit: ['Show the whole task', '显示整个任务'],
});

const BLANK_STEP = { recognition: { type: 'always' }, action: { type: 'none' } };

/** Offers the canvas's actions, and returns them as its context menu. */
export function useCanvasActions(links: Link[], camera: Camera): MenuEntry[] {
  const selected = useEditor(({ selection }) => selection.at(-1));
  const isOwn = useEditor(({ view, selection }) =>
    selection.some((name) => !view.nodes.get(name)?.includedFrom),
  );
  const isEmpty = selected === undefined;
  const isLocked = useEditor(isRecipe);
  const within = '.canvas';

  const add = useAction({
    id: 'step.add',
    label: text.add,
    icon: Plus,
    shortcut: 'Alt+N',
    disabled: isLocked,
    run: () => addStep(text.newStep, BLANK_STEP),
  });
  const entry = useAction({
    id: 'step.entry',
    label: text.entry,
    icon: LogIn,
    disabled: isEmpty || isLocked,
    run: () => editValue(['entry'], selected),
  });
  const copy = useAction({
    id: 'step.copy',
    label: text.copy,
    icon: Copy,
    shortcut: 'Mod+C',
    within,
    disabled: isEmpty,
    run: copySelection,
  });
  const cut = useAction({
    id: 'step.cut',
    label: text.cut,
    icon: Scissors,
    shortcut: 'Mod+X',
    within,
    disabled: !isOwn,
    run: () => {
      copySelection();
      deleteSelection([]);
    },
  });
  const insert = useAction({
    id: 'step.paste',
    label: text.paste,
    icon: ClipboardPaste,
    shortcut: 'Mod+V',
    within: `${within}, .list-item`,
    disabled: isLocked,
    run: () => paste(),
  });
  const duplicate = useAction({
    id: 'step.duplicate',
    label: text.duplicate,
    icon: CopyPlus,
    shortcut: 'Mod+D',
    within,
    disabled: isEmpty || isLocked,
    run: duplicateSelection,
  });
  const remove = useAction({
    id: 'step.delete',
    label: text.delete,
    icon: Trash2,
    shortcut: 'Delete',
    within,
    disabled: isLocked || (!isOwn && links.length === 0),
    run: () => deleteSelection(links),
  });
  const selectAll = useAction({
    id: 'step.select-all',
    label: text.selectAll,
    icon: SquareDashed,
    shortcut: 'Mod+A',
    within,
    run: () => select([...useEditor.getState().view.nodes.keys()]),
  });
  const tidy = useAction({
    id: 'canvas.arrange',
    label: text.arrange,
    icon: LayoutGrid,
    run: arrange,
  });
  const fit = useAction({
    id: 'canvas.fit',
    label: text.fit,
    icon: Maximize,
    shortcut: 'Alt+0',
    run: camera.fit,
  });

  // After the menu has handed the focus back, so that the name field can take it.
  const startRenaming = (): void => void setTimeout(() => runAction('inspector.rename'));
  const rename = {
    label: text.rename,
    icon: Pencil,
    shortcut: 'F2',
    disabled: !isOwn,
    run: startRenaming,
  };
  return [
    ...useOffered(['step.run-from', 'step.run-only', 'step.breakpoint']),
    'separator',
    add,
    rename,
    entry,
    'separator',
    cut,
    copy,
    insert,
    duplicate,
    remove,
    'separator',
    selectAll,
    tidy,
    fit,
  ];
}
