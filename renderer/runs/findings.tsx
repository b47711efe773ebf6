import { Bug } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { useRun } from '../state/run.ts';
import { Empty } from '../ui/empty.tsx';
import { messages } from '../ui/messages.ts';
import { MomentList } from './moment-list.tsx';
import { momentsOf } from './moments.ts';
import { RunBar } from './run-bar.tsx';

const text = messages({
  findings: ['Findings', '发现'],
  noRun: [
    'Press Run. Crashes, freezes and whatever the watchdogs see show here.',
    '点击“运行”。崩溃、卡死和监视规则发现的问题会显示在这里。',
  ],
  noneYet: ['Nothing has been found so far.', '目前还没有发现问题。'],
  none: [
    'This run found nothing. Right-click the mirror to add what must never show.',
    '本次运行没有发现问题。在镜像上右键可添加不应出现的内容。',
  ],
});

export function Findings(): ReactNode {
  const status = useRun((run) => run.status);
  const events = useRun((run) => run.events);
  const moments = useMemo(
    () => momentsOf(events.filter(({ event }) => event === 'finding')),
    [events],
  );
  if (!status) return <Empty icon={Bug} hint={text.noRun} />;
  return (
    <div className="pane">
      <RunBar />
      {moments.length > 0 ? (
        <MomentList label={text.findings} moments={moments} />
      ) : (
        <Empty hint={status.refusal ?? (status.running ? text.noneYet : text.none)} />
      )}
    </div>
  );
}
