import './bugs.css';
import { Bug as BugIcon, CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import type { InputOf, OutputOf } from '../../core/commands/table.ts';
import { type Bug, BUG_GROUPS, type BugGroup, groupOf, versionOf } from '../../core/model/bug.ts';
import { VirtualList } from '../library/virtual-list.tsx';
import { Choice } from '../runs/choice.tsx';
import { SeverityChoice, TaskChoice } from '../runs/run-filters.tsx';
import { useHistory } from '../runs/use-history.ts';
import { useProject } from '../state/project.ts';
import { Button } from '../ui/button.tsx';
import { CheckRow } from '../ui/check-row.tsx';
import { Empty } from '../ui/empty.tsx';
import { messages } from '../ui/messages.ts';
import { BugRow } from './bug-row.tsx';
import { groupMeanings, groupNames } from './wording.ts';

const text = messages({
  bugs: ['Bugs', '缺陷'],
  build: ['Build', '版本'],
  newest: [
    (version: string) => `Newest build ${version}`,
    (version: string) => `最新版本 ${version}`,
  ],
  states: ['Show only', '仅显示'],
  loading: ['Reading the reports…', '正在读取报告…'],
  noRuns: [
    'No runs yet. Run a task on each build, and see here what is new and what is gone.',
    '还没有运行记录。在每个版本上运行任务，即可在这里看到新增和已消失的缺陷。',
  ],
  noBugs: ['No run has found a bug in the game.', '所有运行都没有发现游戏缺陷。'],
  noMatch: ['No bug fits these filters.', '没有符合筛选条件的缺陷。'],
  clear: ['Clear the filters', '清除筛选'],
  others: ['Show device problems and other processes', '显示设备故障和其他进程的问题'],
});

type Query = InputOf<'findings.list'>;
type Listing = OutputOf<'findings.list'>;

/** These two answer the question that the view is for, so they show even when they are 0. */
const ALWAYS_COUNTED: BugGroup[] = ['new', 'gone'];
const UNFILTERED = { query: {}, only: undefined };

/** Outside the view, so that the choices last while a report is read. */
const useChoices = create<{ query: Query; only: BugGroup | undefined }>(() => UNFILTERED);

function ask(change: Query): void {
  useChoices.setState(({ query }) => ({ query: { ...query, ...change } }));
}

export function BugsView(): ReactNode {
  const { query, only } = useChoices();
  const { output, error } = useHistory('findings.list', query);
  const clear = <Button onClick={() => useChoices.setState(UNFILTERED)}>{text.clear}</Button>;
  if (error !== undefined) return <Empty hint={error}>{clear}</Empty>;
  if (!output) return <Empty hint={text.loading} />;
  if (output.runs === 0) return <Empty icon={BugIcon} hint={text.noRuns} />;

  const groups = BUG_GROUPS.map((group) => ({
    group,
    bugs: output.findings.filter((bug) => groupOf(bug) === group),
  }));
  const rows = groups
    .filter(({ group, bugs }) => bugs.length > 0 && (only ?? group) === group)
    .flatMap(({ group, bugs }) => [group, ...bugs]);
  const toggles = groups
    .filter(({ group }) => group !== 'gone_before')
    .filter(({ group, bugs }) => bugs.length > 0 || [only, ...ALWAYS_COUNTED].includes(group));
  const isFiltered = (only ?? query.build ?? query.task ?? query.severity) !== undefined;
  return (
    <div className="pane">
      <Filters query={query} listing={output} />
      <div className="toolbar bug-states" role="group" aria-label={text.states}>
        {toggles.map(({ group, bugs }) => (
          <StateToggle key={group} group={group} count={bugs.length} isOn={group === only} />
        ))}
      </div>
      {rows.length > 0 ? (
        <Rows rows={rows} />
      ) : (
        <Empty icon={CircleCheck} hint={isFiltered ? text.noMatch : text.noBugs}>
          {isFiltered && clear}
        </Empty>
      )}
      {(output.hidden > 0 || query.all) && (
        <CheckRow
          className="bug-others soft"
          checked={query.all ?? false}
          onChange={(isOn) => ask({ all: isOn })}
        >
          {text.others}
          {output.hidden > 0 && <span className="count">{output.hidden}</span>}
        </CheckRow>
      )}
    </div>
  );
}

function Filters({ query, listing }: { query: Query; listing: Listing }): ReactNode {
  const projectTasks = useProject(({ tasks }) => tasks);
  const tasks = new Set([...(projectTasks ?? []), ...listing.findings.flatMap((bug) => bug.tasks)]);
  const versions = [...new Set(listing.builds.map(versionOf))];
  const isOneApp = new Set(listing.builds.map((build) => build.package)).size === 1;
  return (
    <div className="toolbar bug-filters">
      {versions.length > 0 && (
        <Choice
          label={text.build}
          any={text.newest(isOneApp ? (versions[0] ?? '') : '')}
          options={versions}
          value={query.build}
          onChange={(build) => ask({ build })}
        />
      )}
      <TaskChoice tasks={[...tasks].sort()} value={query.task} onChange={(task) => ask({ task })} />
      <SeverityChoice value={query.severity} onChange={(severity) => ask({ severity })} />
    </div>
  );
}

function StateToggle(props: { group: BugGroup; count: number; isOn: boolean }): ReactNode {
  const { group, count, isOn } = props;
  return (
    <Button
      kind="quiet"
      aria-pressed={isOn}
      title={groupMeanings[group]}
      onClick={() => useChoices.setState({ only: isOn ? undefined : group })}
    >
      <strong className={count > 0 ? `bug-state-${group}` : undefined}>{count}</strong>{' '}
      {groupNames[group]}
    </Button>
  );
}

function Rows({ rows }: { rows: (BugGroup | Bug)[] }): ReactNode {
  return (
    <VirtualList
      label={text.bugs}
      items={rows}
      rowHeight={48}
      keyOf={(row) => (typeof row === 'string' ? row : row.fingerprint)}
    >
      {(row) =>
        typeof row === 'string' ? (
          <div className="row bug-heading">
            <h2 className={`bug-state-${row}`}>{groupNames[row]}</h2>
            <span className="entry-note truncate">{groupMeanings[row]}</span>
          </div>
        ) : (
          <BugRow bug={row} />
        )
      }
    </VirtualList>
  );
}
