import './health.css';
import { ChevronDown, ChevronRight, HeartPulse } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { create } from 'zustand';
import { type NodeHealth, taskFallbackRate } from '../../core/model/health.ts';
import { goToTask } from '../library/go-to-task.ts';
import { VirtualList } from '../library/virtual-list.tsx';
import { Choice } from '../runs/choice.tsx';
import { useHistory } from '../runs/use-history.ts';
import { attempt } from '../ui/attempt.ts';
import { Empty } from '../ui/empty.tsx';
import { messages } from '../ui/messages.ts';
import { SeverityIcon } from '../ui/severity-icon.tsx';
import { keyOf, type Row, rowsOf, trendOfTask } from './rows.ts';
import { percent, Trend } from './trend.tsx';

const PERIODS = ['7', '30', '90'] as const;
/** A task's rate is diluted by its sound nodes, so a fifth is already a lot. */
const TASK_SCALE = 0.2;

const text = messages({
  health: ['Health', '健康度'],
  period: ['Period', '时间范围'],
  allRuns: ['All runs', '所有运行'],
  lastDays: [(days: string) => `Last ${days} days`, (days: string) => `最近 ${days} 天`],
  fallback: ['Fallback rate', '回退率'],
  meaning: [
    'How often a step timed out, or showed only after a popup was closed or Back was pressed',
    '步骤超时，或在关闭弹窗、按返回键之后才出现的比例',
  ],
  drift: ['Anchor moved', '锚点漂移'],
  loading: ['Reading the reports…', '正在读取报告…'],
  none: [
    'No runs in this period. Run a task a few times, and see here which steps are becoming unreliable.',
    '这段时间没有运行记录。多运行几次任务，即可在这里看到哪些步骤变得不可靠。',
  ],
  runs: [(count: number) => counted(count, 'run'), (count: number) => `${count} 次运行`],
  sound: [
    (count: number) => `${counted(count, 'step')} with no fallback and no drift`,
    (count: number) => `${count} 个步骤没有回退或漂移`,
  ],
  failed_waits: [
    (count: number) => `${counted(count, 'run')} failed waiting for it`,
    (count: number) => `${count} 次运行在等待它时失败`,
  ],
  timeout_recoveries: [
    (count: number) => counted(count, 'timeout'),
    (count: number) => `超时 ${count}`,
  ],
  popup_assisted_hits: [
    (count: number) => `${count} after a popup`,
    (count: number) => `关弹窗后 ${count}`,
  ],
  back_assisted_hits: [
    (count: number) => `${count} after Back`,
    (count: number) => `返回后 ${count}`,
  ],
  drift_count: [(count: number) => counted(count, 'drift'), (count: number) => `漂移 ${count}`],
});

const TROUBLES = [
  'failed_waits',
  'timeout_recoveries',
  'popup_assisted_hits',
  'back_assisted_hits',
  'drift_count',
] as const;

interface Choices {
  period?: (typeof PERIODS)[number];
  /** The tasks whose sound nodes show. */
  unfolded: ReadonlySet<string>;
}

/** Outside the view, so that the choices last while a node is mended. */
const useChoices = create<Choices>(() => ({ unfolded: new Set() }));

export function HealthView(): ReactNode {
  const { period, unfolded } = useChoices();
  const input = useMemo(() => ({ days: period && Number(period), trends: true }), [period]);
  const { output, error } = useHistory('health.get', input);
  const rows = useMemo(() => rowsOf(output ?? {}, unfolded), [output, unfolded]);
  if (!output) return <Empty hint={error ?? text.loading} />;
  return (
    <div className="pane">
      <div className="toolbar health-toolbar">
        <Choice
          label={text.period}
          any={text.allRuns}
          options={PERIODS}
          nameOf={text.lastDays}
          value={period}
          onChange={(chosen) => useChoices.setState({ period: chosen })}
        />
        <span className="health-key health-key-bar" title={text.meaning}>
          {text.fallback}
        </span>
        <span className="health-key health-key-dot">{text.drift}</span>
      </div>
      {rows.length > 0 ? (
        <VirtualList label={text.health} items={rows} rowHeight={44} keyOf={keyOf}>
          {(row) => <HealthRow row={row} />}
        </VirtualList>
      ) : (
        <Empty icon={HeartPulse} hint={text.none} />
      )}
    </div>
  );
}

function HealthRow({ row }: { row: Row }): ReactNode {
  switch (row.kind) {
    case 'task':
      return (
        <div className="list-item health-task">
          <span className="row grow">
            <h2 className="truncate">{row.task}</h2>
            <span className="entry-note">{text.runs(row.health.runs)}</span>
          </span>
          <Trend days={row.days} points={trendOfTask(row.health)} scale={TASK_SCALE} />
          <span className="health-rate">{percent(taskFallbackRate(row.health))}</span>
        </div>
      );
    case 'node':
      return (
        <button
          type="button"
          className="list-item"
          onClick={() => attempt(goToTask(row.task, row.node))}
        >
          {row.health.failed_waits > 0 && <SeverityIcon severity="error" />}
          <span className="entry-lines grow">
            <span className="truncate" title={row.node}>
              {row.node}
            </span>
            <span className="entry-note">{noteOn(row.health)}</span>
          </span>
          <Trend days={row.days} points={row.health.trend ?? []} scale={1} />
          <span className="health-rate">{percent(row.health.fallback_rate)}</span>
        </button>
      );
    case 'sound':
      return (
        <button
          type="button"
          className="list-item entry-note"
          aria-expanded={row.isOpen}
          onClick={() => toggleFold(row.task)}
        >
          {row.isOpen ? <ChevronDown aria-hidden /> : <ChevronRight aria-hidden />}
          {text.sound(row.count)}
        </button>
      );
  }
}

function toggleFold(task: string): void {
  const unfolded = new Set(useChoices.getState().unfolded);
  if (!unfolded.delete(task)) unfolded.add(task);
  useChoices.setState({ unfolded });
}

function noteOn(node: NodeHealth): string {
  const troubles = TROUBLES.filter((kind) => node[kind] > 0).map((kind) => text[kind](node[kind]));
  return [text.runs(node.runs_seen), ...troubles].join(' · ');
}

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
