import { Check, CopyX, Pause, Redo } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Moment } from '../../core/model/timeline/timeline.ts';
import { VirtualList } from '../library/virtual-list.tsx';
import { usePlayback } from '../state/playback.ts';
import { SeverityIcon } from '../ui/severity-icon.tsx';
import { goToMoment } from './go-to-moment.ts';
import { formatElapsed, type Line, lineOf } from './moments.ts';

/** A moment, and its place among all of the run's. */
export type Listed = [index: number, moment: Moment];

export function MomentList({ label, rows }: { label: string; rows: Listed[] }): ReactNode {
  const reached = usePlayback(({ playhead }) => playhead?.index);
  const current = reached === undefined ? -1 : rows.findLastIndex(([index]) => index <= reached);
  return (
    <VirtualList
      label={label}
      items={rows}
      rowHeight={25}
      followsEnd={reached === undefined}
      shows={current}
    >
      {(row) => <MomentRow row={row} isCurrent={row === rows[current]} />}
    </VirtualList>
  );
}

function MomentRow({
  row: [index, moment],
  isCurrent,
}: {
  row: Listed;
  isCurrent: boolean;
}): ReactNode {
  const { icon, title, detail } = lineOf(moment);
  return (
    <button
      type="button"
      className="list-item run-row"
      aria-current={isCurrent}
      onClick={() => goToMoment(index)}
    >
      <time>{formatElapsed(moment.t)}</time>
      <LineIcon icon={icon} />
      <span className="grow">
        {title} <span className="soft">{detail}</span>
      </span>
    </button>
  );
}

function LineIcon({ icon }: Pick<Line, 'icon'>): ReactNode {
  if (icon === 'step') return <Check className="run-tone-good" aria-hidden />;
  if (icon === 'popup') return <CopyX className="soft" aria-hidden />;
  if (icon === 'detour') return <Redo className="soft" aria-hidden />;
  if (icon === 'pause') return <Pause className="soft" aria-hidden />;
  return <SeverityIcon severity={icon} />;
}
