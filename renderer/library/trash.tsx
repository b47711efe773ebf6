import './library.css';
import { ArchiveRestore } from 'lucide-react';
import { type ReactNode, useCallback, useEffect, useState } from 'react';
import { toast } from 'sonner';
import type { OutputOf } from '../../core/commands/table.ts';
import { call } from '../backend/client.ts';
import { attempt } from '../ui/attempt.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Empty } from '../ui/empty.tsx';
import { messages } from '../ui/messages.ts';
import { formatTime } from './format-time.ts';

const UNDO_MS = 10_000;

const text = messages({
  undo: ['Undo', '撤销'],
  restore: ['Restore', '恢复'],
  restoreOne: [(name: string) => `Restore ${name}`, (name: string) => `恢复 ${name}`],
  empty: [
    'Nothing has been deleted. What you delete can be restored from here.',
    '没有已删除的内容。删除后可在此恢复。',
  ],
});

export function offerUndo(message: string, undo: () => Promise<unknown>): void {
  const action = { label: text.undo, onClick: () => attempt(undo()) };
  toast(message, { action, duration: UNDO_MS });
}

interface TrashDialogProps {
  title: string;
  list: 'task.deleted' | 'template.deleted';
  restore: (id: string) => Promise<void>;
  onClose: () => void;
}

export function TrashDialog({ title, list, restore, onClose }: TrashDialogProps): ReactNode {
  const [deleted, setDeleted] = useState<OutputOf<typeof list>['deleted']>();
  const load = useCallback(() => call(list, {}).then((reply) => setDeleted(reply.deleted)), [list]);
  useEffect(() => attempt(load()), [load]);

  return (
    <Dialog title={title} onClose={onClose}>
      {deleted?.length === 0 && <Empty icon={ArchiveRestore} hint={text.empty} />}
      <ul className="deleted-list">
        {deleted?.map(({ id, name, deleted_at }) => (
          <li key={id} className="row">
            <span className="grow truncate">{name}</span>
            <time className="entry-note" dateTime={deleted_at}>
              {formatTime(deleted_at)}
            </time>
            <Button
              aria-label={text.restoreOne(name)}
              onClick={() => attempt(restore(id).then(load))}
            >
              {text.restore}
            </Button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
