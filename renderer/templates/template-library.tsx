import { ArchiveRestore, Images, SearchX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { FilterBox, passesFilter } from '../library/filter-box.tsx';
import { NameDialog } from '../library/name-dialog.tsx';
import { TrashDialog } from '../library/trash.tsx';
import { VirtualList } from '../library/virtual-list.tsx';
import { attempt } from '../ui/attempt.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Empty } from '../ui/empty.tsx';
import { messages } from '../ui/messages.ts';
import { EraserDialog } from './eraser-dialog.tsx';
import { deleteTemplate, renameTemplate, restoreTemplate } from './template-changes.ts';
import { TemplateEntry, type TemplateQuestion } from './template-entry.tsx';
import { useTemplateList, useTemplates } from './use-templates.ts';

const text = messages({
  templates: ['Templates', '模板'],
  filter: ['Filter templates', '筛选模板'],
  deleted: ['Deleted templates', '已删除的模板'],
  none: [
    'No templates yet. Drag a box around an icon on the mirror to make one.',
    '还没有模板。在镜像上框选一个图标即可创建。',
  ],
  noMatch: [
    'No template has that in its name. Change the filter.',
    '没有匹配的模板，请更改筛选条件。',
  ],
  rename: ['Rename', '重命名'],
  renameTemplate: ['Rename template', '重命名模板'],
  renameHint: ['Every task that uses it is changed to match.', '所有使用它的任务都会同步修改。'],
  confirmDelete: [(name: string) => `Delete “${name}”?`, (name: string) => `删除“${name}”？`],
  inUse: [
    (tasks: string) => `It is still used in ${tasks}. Those steps cannot match without it.`,
    (tasks: string) => `${tasks} 仍在使用它。删除后这些步骤将无法匹配。`,
  ],
  cancel: ['Cancel', '取消'],
  delete: ['Delete', '删除'],
});

export function TemplateLibrary(): ReactNode {
  const templates = useTemplates();
  const isLoaded = useTemplateList((list) => list.isLoaded);
  const [filter, setFilter] = useState('');
  const [expanded, setExpanded] = useState<string | null>(null);
  const [question, setQuestion] = useState<TemplateQuestion | null>(null);
  const [showsTrash, setShowsTrash] = useState(false);
  const shown = templates.filter(({ name }) => passesFilter(name, filter));

  return (
    <div className="pane">
      <div className="toolbar">
        <FilterBox label={text.filter} value={filter} onChange={setFilter} />
        <IconButton
          icon={ArchiveRestore}
          label={text.deleted}
          onClick={() => setShowsTrash(true)}
        />
      </div>
      {isLoaded && templates.length === 0 && <Empty icon={Images} hint={text.none} />}
      {templates.length > 0 && shown.length === 0 && <Empty icon={SearchX} hint={text.noMatch} />}
      {shown.length > 0 && (
        <VirtualList label={text.templates} items={shown} rowHeight={48} keyOf={({ name }) => name}>
          {(template) => (
            <TemplateEntry
              template={template}
              isExpanded={template.name === expanded}
              onToggle={() => setExpanded(template.name === expanded ? null : template.name)}
              onAsk={setQuestion}
            />
          )}
        </VirtualList>
      )}
      {question && <TemplateDialog {...question} onClose={() => setQuestion(null)} />}
      {showsTrash && (
        <TrashDialog
          title={text.deleted}
          list="template.deleted"
          restore={restoreTemplate}
          onClose={() => setShowsTrash(false)}
        />
      )}
    </div>
  );
}

type DialogProps = TemplateQuestion & { onClose: () => void };

function TemplateDialog(props: DialogProps): ReactNode {
  const { asks, name, onClose } = props;
  if (asks === 'erase') return <EraserDialog name={name} onClose={onClose} />;
  if (asks === 'delete') return <DeleteDialog {...props} />;
  return (
    <NameDialog
      title={text.renameTemplate}
      verb={text.rename}
      hint={text.renameHint}
      initial={name}
      onSubmit={(to) => renameTemplate(name, to)}
      onClose={onClose}
    />
  );
}

function DeleteDialog({ name, users, onClose }: DialogProps): ReactNode {
  const tasks = [...new Set(users.map(({ task }) => task))];
  const buttons = (
    <>
      <Button onClick={onClose}>{text.cancel}</Button>
      <Button kind="danger" onClick={() => attempt(deleteTemplate(name).then(onClose))}>
        {text.delete}
      </Button>
    </>
  );
  return (
    <Dialog title={text.confirmDelete(name)} onClose={onClose} buttons={buttons}>
      <p>{text.inUse(tasks.join(', '))}</p>
    </Dialog>
  );
}
