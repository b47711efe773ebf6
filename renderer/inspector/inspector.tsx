import './inspector.css';
import { Braces, Layers, Pencil, ScrollText, Settings2 } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useRef } from 'react';
import type { NodeView } from '../../core/model/edit/task-view.ts';
import { MissNote } from '../repair/miss-note.tsx';
import { useAction } from '../state/actions.ts';
import { select } from '../state/editing.ts';
import { type Editor, isRecipe, useEditor } from '../state/editor.ts';
import { useLayout } from '../state/layout.ts';
import { ActionButton } from '../ui/action-button.tsx';
import { Button } from '../ui/button.tsx';
import { Empty } from '../ui/empty.tsx';
import { messages } from '../ui/messages.ts';
import { OfferedButtons } from '../ui/offered-buttons.tsx';
import { historyStepFor } from './history-keys.ts';
import { NodeForm } from './node-form.tsx';
import { TaskForm } from './task-form.tsx';

const text = messages({
  task: ['Task settings', '任务设置'],
  step: [
    (label: string) => (label === '?' ? 'Side step' : `Step ${label}`),
    (label: string) => (label === '?' ? '旁支步骤' : `步骤 ${label}`),
  ],
  steps: ['Steps', '步骤'],
  rename: ['Rename the step', '重命名步骤'],
  noTask: ['Open a task to see its settings here.', '打开一个任务后，这里会显示其设置。'],
  unreadable: ['The forms come back once the JSON is mended.', '修正 JSON 后，表单会重新显示。'],
  recipe: [
    'A recipe is written as text, a step a line. Select a step to see what it does.',
    '配方以文本编写，每行一个步骤。选择一个步骤可查看其内容。',
  ],
  editRecipe: ['Edit the recipe', '编辑配方'],
  showJson: ['Show the JSON', '显示 JSON'],
  several: [
    (count: number) => `${count} steps are selected. Select one to change it.`,
    (count: number) => `已选择 ${count} 个步骤。只选一个即可修改。`,
  ],
});

const NODE_TOOLS = ['step.run-from', 'step.run-only', 'step.breakpoint', 'step.retest'];

/** A watchdog or popup that is being worked on comes before the selection. */
function shownCount({ focus, selection }: Editor): number {
  return focus && focus[0] !== 'nodes' ? 0 : selection.length;
}

function shownNode(editor: Editor): NodeView | undefined {
  return shownCount(editor) === 1 ? editor.view.nodes.get(editor.selection[0] ?? '') : undefined;
}

export function Inspector(): ReactNode {
  const task = useEditor(({ name }) => name);
  const isReadable = useEditor(({ view }) => view.written !== undefined);
  const count = useEditor(shownCount);
  const node = useEditor(shownNode);
  const showsRecipe = useEditor(isRecipe);
  const isText = useLayout(({ centre }) => centre === 'json');
  const nameInput = useRef<HTMLInputElement>(null);

  useAction({
    id: 'inspector.rename',
    label: text.rename,
    icon: Pencil,
    shortcut: 'F2',
    whileTyping: true,
    disabled: task === null,
    // A menu that asks for this may only just have selected the node, and is still closing.
    run: () =>
      requestAnimationFrame(() => {
        nameInput.current?.focus();
        nameInput.current?.select();
      }),
  });
  const showTask = useAction({
    id: 'inspector.task',
    label: text.task,
    icon: Settings2,
    disabled: task === null,
    run: () => select([]),
  });

  if (task === null) return <Empty icon={Settings2} hint={text.noTask} />;
  if (showsRecipe && !node) {
    return (
      <Empty icon={ScrollText} hint={text.recipe}>
        {!isText && (
          <Button onClick={() => useLayout.setState({ centre: 'json' })}>{text.editRecipe}</Button>
        )}
      </Empty>
    );
  }
  if (!isReadable) {
    return (
      <Empty icon={Braces} hint={text.unreadable}>
        <Button onClick={() => useLayout.setState({ centre: 'json' })}>{text.showJson}</Button>
      </Empty>
    );
  }

  const title = count === 0 ? text.task : text.steps;
  return (
    <div className="pane inspector" onKeyDown={shareHistory}>
      <div className="toolbar">
        <h2 className="grow truncate">{node ? text.step(node.label) : title}</h2>
        {node && <OfferedButtons ids={NODE_TOOLS} />}
        {count > 0 && !showsRecipe && <ActionButton action={showTask} />}
      </div>
      {/* A read-only form has no control that takes the focus, yet must scroll by keyboard. */}
      <div
        key={`${count === 0} ${task}`}
        className="scroll"
        tabIndex={node?.includedFrom ? 0 : undefined}
      >
        {count === 0 && <TaskForm />}
        {count > 1 && <Empty icon={Layers} hint={text.several(count)} />}
        {node && <MissNote node={node.name} />}
        {node && <NodeForm node={node} nameRef={nameInput} />}
      </div>
    </div>
  );
}

/** Fields store each keystroke, so undo in one is the workbench's. A name not yet taken is not. */
function shareHistory(event: KeyboardEvent): void {
  const step = historyStepFor(event.nativeEvent);
  const { target } = event;
  if (!step || !(target instanceof Element) || target.matches('[data-draft], [type=search]'))
    return;
  event.preventDefault();
  step();
}
