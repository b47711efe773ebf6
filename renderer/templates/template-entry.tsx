import './templates.css';
import { CornerDownRight, Crop, Eraser, ImageOff, Pencil, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatSize } from '../../core/model/geometry.ts';
import { Entry } from '../library/entry.tsx';
import { goToTask } from '../library/go-to-task.ts';
import { useDevice } from '../state/device.ts';
import { useProject } from '../state/project.ts';
import { ActionButton } from '../ui/action-button.tsx';
import { attempt } from '../ui/attempt.ts';
import type { MenuItem } from '../ui/menu.tsx';
import { messages } from '../ui/messages.ts';
import { deleteTemplate, recaptureTemplate } from './template-changes.ts';
import { useTemplateUrl } from './use-template-url.ts';
import { type User, useTemplateUsers } from './use-template-users.ts';
import type { Template } from './use-templates.ts';

const MOST_USERS_SHOWN = 100;

const text = messages({
  rename: ['Rename', '重命名'],
  recapture: ['Recapture', '重新截取'],
  erase: ['Erase a part', '擦除部分'],
  delete: ['Delete', '删除'],
  unused: ['Not used', '未使用'],
  unusable: ['Unusable', '无法使用'],
  uses: [
    (count: number) => (count === 1 ? '1 use' : `${count} uses`),
    (count: number) => `${count} 处使用`,
  ],
  more: [(count: number) => `and ${count} more`, (count: number) => `另有 ${count} 处`],
  rule: ['Popup or watchdog', '弹窗或看门狗'],
});

export type TemplateQuestion = { asks: 'rename' | 'erase' | 'delete'; name: string; users: User[] };

interface TemplateEntryProps {
  template: Template;
  isExpanded: boolean;
  onToggle: () => void;
  onAsk: (question: TemplateQuestion) => void;
}

export function TemplateEntry(props: TemplateEntryProps): ReactNode {
  const { template, isExpanded, onToggle, onAsk } = props;
  const { name, width, flaw } = template;
  const url = useTemplateUrl(name);
  const users = useTemplateUsers(template);
  const isLive = useDevice(({ status }) => status === 'live');
  const isImage = width > 0;

  const ask = (asks: TemplateQuestion['asks']): void => onAsk({ asks, name, users });
  const remove = (): void => (users.length > 0 ? ask('delete') : attempt(deleteTemplate(name)));
  const recapture = (): void => attempt(recaptureTemplate(name));
  const actions: MenuItem[] = [
    { label: text.rename, icon: Pencil, run: () => ask('rename') },
    { label: text.recapture, icon: Crop, disabled: !isLive, run: recapture },
    { label: text.erase, icon: Eraser, disabled: !isImage, run: () => ask('erase') },
    { label: text.delete, icon: Trash2, run: remove },
  ];
  const usage = users.length > 0 ? text.uses(users.length) : text.unused;

  return (
    <>
      <Entry
        name={name}
        menu={actions}
        aria-current={isExpanded}
        aria-expanded={isExpanded}
        onClick={onToggle}
      >
        <span className="template-thumbnail checkerboard">
          {isImage ? url && <img src={url} alt="" /> : <ImageOff className="soft" aria-hidden />}
        </span>
        <span className="entry-lines grow">
          <span className="truncate">{name}</span>
          <span className={flaw ? 'entry-note tone-warning' : 'entry-note'}>
            {flaw ? text.unusable : usage}
          </span>
        </span>
      </Entry>
      {isExpanded && (
        <div className="template-details">
          <div className="row template-tools">
            <span className="entry-note grow truncate">{isImage && formatSize(template)}</span>
            {actions.map((action) => (
              <ActionButton key={action.label} action={action} />
            ))}
          </div>
          {flaw && <p className="entry-note tone-warning">{flaw}</p>}
          <UserList users={users} />
        </div>
      )}
    </>
  );
}

function UserList({ users }: { users: User[] }): ReactNode {
  const tasks = useProject((project) => project.tasks);
  const hidden = users.length - MOST_USERS_SHOWN;
  return (
    <>
      {users.slice(0, MOST_USERS_SHOWN).map(({ task, node }) => (
        <button
          key={JSON.stringify([task, node])}
          type="button"
          className="list-item"
          // A fragment that no task includes cannot be opened.
          disabled={!tasks?.includes(task)}
          onClick={() => attempt(goToTask(task, node))}
        >
          <CornerDownRight className="soft" aria-hidden />
          <span className="entry-lines grow">
            <span className="truncate">{node ?? text.rule}</span>
            <span className="entry-note truncate">{task}</span>
          </span>
        </button>
      ))}
      {hidden > 0 && <p className="entry-note">{text.more(hidden)}</p>}
    </>
  );
}
