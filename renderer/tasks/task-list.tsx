import {
  ArchiveRestore,
  Copy,
  Import,
  ListOrdered,
  Pencil,
  Plus,
  ScrollText,
  SearchX,
  Trash2,
  Workflow,
} from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { call } from '../backend/client.ts';
import { Entry } from '../library/entry.tsx';
import { FilterBox, passesFilter } from '../library/filter-box.tsx';
import { goToTask } from '../library/go-to-task.ts';
import { NameDialog } from '../library/name-dialog.tsx';
import { TrashDialog } from '../library/trash.tsx';
import { VirtualList } from '../library/virtual-list.tsx';
import { useAction } from '../state/actions.ts';
import { useEditor } from '../state/editor.ts';
import { useProject } from '../state/project.ts';
import { ActionButton } from '../ui/action-button.tsx';
import { attempt } from '../ui/attempt.ts';
import { Button } from '../ui/button.tsx';
import { Empty } from '../ui/empty.tsx';
import { messages } from '../ui/messages.ts';
import { ImportDialog } from './import-dialog.tsx';
import { createTask, deleteTask, duplicateTask, renameTask, restoreTask } from './task-changes.ts';

const text = messages({
  tasks: ['Tasks', '任务'],
  filter: ['Filter tasks', '筛选任务'],
  newTask: ['New task', '新建任务'],
  newRecipe: ['New recipe', '新建配方'],
  recipeHint: ['A task in plain text, a step a line.', '纯文本任务，每行一个步骤。'],
  import: ['Import a MaaFramework pipeline', '导入 MaaFramework 流水线'],
  renumber: ['Write the step numbers into the file', '将步骤编号写入文件'],
  create: ['Create', '创建'],
  rename: ['Rename', '重命名'],
  renameTask: ['Rename task', '重命名任务'],
  duplicate: ['Duplicate', '复制'],
  delete: ['Delete', '删除'],
  deleted: ['Deleted tasks', '已删除的任务'],
  none: ['This project has no tasks yet.', '此项目还没有任务。'],
  noMatch: ['No task has that in its name. Change the filter.', '没有匹配的任务，请更改筛选条件。'],
});

type Question =
  { asks: 'new' | 'recipe' | 'restore' | 'import' } | { asks: 'rename'; name: string };

export function TaskList(): ReactNode {
  const tasks = useProject((project) => project.tasks);
  const [filter, setFilter] = useState('');
  const [question, setQuestion] = useState<Question | null>(null);
  const shown = tasks?.filter((name) => passesFilter(name, filter)) ?? [];

  const newTask = useAction({
    id: 'task.new',
    label: text.newTask,
    icon: Plus,
    run: () => setQuestion({ asks: 'new' }),
  });
  const newRecipe = useAction({
    id: 'task.new-recipe',
    label: text.newRecipe,
    icon: ScrollText,
    run: () => setQuestion({ asks: 'recipe' }),
  });
  const showDeleted = useAction({
    id: 'task.deleted',
    label: text.deleted,
    icon: ArchiveRestore,
    run: () => setQuestion({ asks: 'restore' }),
  });

  const importPipeline = useAction({
    id: 'task.import',
    label: text.import,
    icon: Import,
    run: () => setQuestion({ asks: 'import' }),
  });

  return (
    <div className="pane">
      <div className="toolbar">
        <FilterBox label={text.filter} value={filter} onChange={setFilter} />
        <ActionButton action={newTask} />
        <ActionButton action={newRecipe} />
        <ActionButton action={importPipeline} />
        <ActionButton action={showDeleted} />
      </div>
      {tasks?.length === 0 && (
        <Empty icon={Workflow} hint={text.none}>
          <Button kind="primary" onClick={newTask.run}>
            {text.create}
          </Button>
        </Empty>
      )}
      {Boolean(tasks?.length) && shown.length === 0 && <Empty icon={SearchX} hint={text.noMatch} />}
      {shown.length > 0 && (
        <VirtualList label={text.tasks} items={shown} rowHeight={28} keyOf={(name) => name}>
          {(name) => (
            <TaskEntry name={name} onRename={() => setQuestion({ asks: 'rename', name })} />
          )}
        </VirtualList>
      )}
      {question && <TaskDialog question={question} onClose={() => setQuestion(null)} />}
    </div>
  );
}

function TaskEntry({ name, onRename }: { name: string; onRename: () => void }): ReactNode {
  const isOpen = useEditor((editor) => editor.name === name);
  const isRecipe = useProject(({ recipes }) => recipes.includes(name));
  const Icon = isRecipe ? ScrollText : Workflow;
  return (
    <Entry
      name={name}
      aria-current={isOpen}
      onClick={() => attempt(goToTask(name))}
      menu={[
        { label: text.rename, icon: Pencil, run: onRename },
        { label: text.duplicate, icon: Copy, run: () => attempt(duplicateTask(name)) },
        {
          label: text.renumber,
          icon: ListOrdered,
          disabled: isRecipe,
          run: () => attempt(call('task.renumber', { task: name })),
        },
        'separator',
        { label: text.delete, icon: Trash2, run: () => attempt(deleteTask(name)) },
      ]}
    >
      <Icon className="soft" aria-hidden />
      <span className="truncate">{name}</span>
    </Entry>
  );
}

function TaskDialog({ question, onClose }: { question: Question; onClose: () => void }): ReactNode {
  switch (question.asks) {
    case 'new':
      return (
        <NameDialog
          title={text.newTask}
          verb={text.create}
          onSubmit={createTask}
          onClose={onClose}
        />
      );
    case 'recipe':
      return (
        <NameDialog
          title={text.newRecipe}
          verb={text.create}
          hint={text.recipeHint}
          onSubmit={(name) => createTask(name, true)}
          onClose={onClose}
        />
      );
    case 'rename':
      return (
        <NameDialog
          title={text.renameTask}
          verb={text.rename}
          initial={question.name}
          onSubmit={(to) => renameTask(question.name, to)}
          onClose={onClose}
        />
      );
    case 'import':
      return <ImportDialog onClose={onClose} />;
    case 'restore':
      return (
        <TrashDialog
          title={text.deleted}
          list="task.deleted"
          restore={restoreTask}
          onClose={onClose}
        />
      );
  }
}
