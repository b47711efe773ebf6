import { ListOrdered } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { useRun } from '../state/run.ts';
import { Empty } from '../ui/empty.tsx';
import { messages } from '../ui/messages.ts';
import { MomentList } from './moment-list.tsx';
import { momentsOf } from './moments.ts';
import { RunBar } from './run-bar.tsx';

const text = messages({
  timeline: ['Timeline', '时间线'],
  noRun: [
    'Press Run, and each step shows here as it happens.',
    '点击“运行”，每个步骤都会实时显示在这里。',
  ],
});

export function Timeline(): ReactNode {
  const status = useRun((run) => run.status);
  const events = useRun((run) => run.events);
  const moments = useMemo(() => momentsOf(events), [events]);
  if (!status) return <Empty icon={ListOrdered} hint={text.noRun} />;
  return (
    <div className="pane">
      <RunBar />
      {status.refusal ? (
        <Empty hint={status.refusal} />
      ) : (
        <MomentList label={text.timeline} moments={moments} />
      )}
    </div>
  );
}
