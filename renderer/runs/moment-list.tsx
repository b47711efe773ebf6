import './runs.css';
import { Check, CopyX, Redo } from 'lucide-react';
import type { ReactNode } from 'react';
import { goToTask } from '../library/go-to-task.ts';
import { VirtualList } from '../library/virtual-list.tsx';
import { useEditor } from '../state/editor.ts';
import { useRun } from '../state/run.ts';
import { attempt } from '../ui/attempt.ts';
import { SeverityIcon } from '../ui/severity-icon.tsx';
import type { Moment } from './moments.ts';

export function MomentList({ label, moments }: { label: string; moments: Moment[] }): ReactNode {
  const status = useRun((run) => run.status);
  if (!status) return null;
  return (
    <VirtualList key={status.number} label={label} items={moments} rowHeight={25} followsEnd>
      {(moment) => <MomentRow moment={moment} task={status.task} />}
    </VirtualList>
  );
}

function MomentRow({ moment, task }: { moment: Moment; task: string }): ReactNode {
  const { t, kind, title, detail, node = null } = moment;
  const isSelected = useEditor(({ name, selection }) => name === task && selection.at(-1) === node);
  return (
    <button
      type="button"
      className="list-item run-row"
      aria-current={isSelected}
      onClick={() => attempt(goToTask(task, node))}
    >
      <time>{formatElapsed(t)}</time>
      <KindIcon kind={kind} />
      <span className="grow">
        {title} <span className="soft">{detail}</span>
      </span>
    </button>
  );
}

function KindIcon({ kind }: Pick<Moment, 'kind'>): ReactNode {
  if (kind === 'step') return <Check className="run-tone-good" aria-hidden />;
  if (kind === 'popup') return <CopyX className="soft" aria-hidden />;
  if (kind === 'detour') return <Redo className="soft" aria-hidden />;
  return <SeverityIcon severity={kind} />;
}

/** Such as "1:07.3". */
function formatElapsed(ms: number): string {
  const tenths = Math.floor(ms / 100);
  const seconds = ((tenths % 600) / 10).toFixed(1).padStart(4, '0');
  return `${Math.floor(tenths / 600)}:${seconds}`;
}
