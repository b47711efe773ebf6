import '../runs/runs.css';
import './timeline.css';
import { Bug, ListOrdered, TriangleAlert } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { usePlayback } from '../state/playback.ts';
import { useRun } from '../state/run.ts';
import { useIsPoolShown } from '../suites/suite-run.ts';
import { Empty } from '../ui/empty.tsx';
import { messages } from '../ui/messages.ts';
import { MomentList } from './moment-list.tsx';
import { RunBar } from './run-bar.tsx';
import { RunLog } from './run-log.tsx';
import { Tracks } from './tracks.tsx';

const text = messages({
  timeline: ['Timeline', '时间线'],
  findings: ['Findings', '发现'],
  gaps: ['What is missing from this run', '此次运行缺少的内容'],
  noRun: [
    'Press Run, and each step shows here as it happens. A past run opens from Runs.',
    '点击“运行”，每个步骤都会实时显示在这里。也可从“运行记录”打开以往的运行。',
  ],
  noRunFindings: [
    'Press Run. Crashes, freezes and whatever the watchdogs see show here.',
    '点击“运行”。崩溃、卡死和看门狗发现的问题会显示在这里。',
  ],
  pool: [
    'With several devices, the wall shows each one’s step and findings. A case’s timeline opens from Runs.',
    '使用多台设备时，各设备的步骤和发现见“设备墙”。用例的时间线可从“运行记录”打开。',
  ],
  noneYet: ['Nothing has been found so far.', '目前还没有发现问题。'],
  none: [
    'This run found nothing. Right-click the mirror to add what must never show.',
    '本次运行没有发现问题。在镜像上右键可添加不应出现的内容。',
  ],
});

/** The run on show: its moments beside its tracks and its log, all under one playhead. */
export function Timeline({ onlyFindings = false }: { onlyFindings?: boolean }): ReactNode {
  const timeline = usePlayback((playback) => playback.timeline);
  const isPast = usePlayback((playback) => playback.isPast);
  const status = useRun((run) => run.status);
  const isPool = useIsPoolShown();
  const moments = timeline?.moments;
  const rows = useMemo(
    () => [...(moments ?? []).entries()].filter(([, { finding }]) => finding || !onlyFindings),
    [moments, onlyFindings],
  );
  if (!status && !timeline) {
    return onlyFindings ? (
      <Empty icon={Bug} hint={text.noRunFindings} />
    ) : (
      <Empty icon={ListOrdered} hint={text.noRun} />
    );
  }

  const noFindings = status?.running && !isPast ? text.noneYet : text.none;
  const whyNoMoments = status?.refusal ?? (isPool ? text.pool : null);
  const hint =
    (isPast ? null : whyNoMoments) ?? (onlyFindings && rows.length === 0 ? noFindings : null);
  const label = onlyFindings ? text.findings : text.timeline;
  return (
    <div className="timeline">
      <div className="pane">
        <RunBar />
        {hint === null ? (
          <MomentList key={timeline?.folder} label={label} rows={rows} />
        ) : (
          <Empty hint={hint} />
        )}
      </div>
      {timeline && (
        <div className="pane" key={timeline.folder}>
          <Tracks timeline={timeline} />
          <Gaps />
          <RunLog timeline={timeline} />
        </div>
      )}
    </div>
  );
}

function Gaps(): ReactNode {
  const gaps = usePlayback((playback) => playback.gaps);
  if (gaps.length === 0) return null;
  return (
    <div className="row timeline-gaps" role="note" aria-label={text.gaps} tabIndex={0}>
      <TriangleAlert aria-hidden />
      <p className="grow">{gaps.map(({ message }) => message).join(' ')}</p>
    </div>
  );
}
