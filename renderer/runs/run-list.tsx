import './runs.css';
import { History, Unplug } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { OutputOf } from '../../core/commands/table.ts';
import { versionOf } from '../../core/model/bug.ts';
import { call } from '../backend/client.ts';
import { formatTime } from '../library/format-time.ts';
import { VirtualList } from '../library/virtual-list.tsx';
import { showReport, useLayout } from '../state/layout.ts';
import { showPastRun } from '../state/playback.ts';
import { useProject } from '../state/project.ts';
import { attempt } from '../ui/attempt.ts';
import { Button } from '../ui/button.tsx';
import { Empty } from '../ui/empty.tsx';
import { messages } from '../ui/messages.ts';
import { type RunFilter, RunFilters } from './run-filters.tsx';
import { ToneIcon, verdictText } from './verdict.tsx';

const PAGE = 200;

const text = messages({
  runs: ['Runs', '运行记录'],
  older: ['Show older runs', '显示更早的记录'],
  none: ['No runs yet. Choose a task and press Run.', '还没有运行记录。请选择任务并点击“运行”。'],
  noMatch: ['No run fits these filters.', '没有符合筛选条件的记录。'],
  clear: ['Clear the filters', '清除筛选'],
});

type Run = OutputOf<'run.list'>['runs'][number];

interface Listing extends OutputOf<'run.list'> {
  /** Of every run seen so far, so that one filter does not take away the choices of another. */
  tasks: string[];
  devices: string[];
}

export function RunList(): ReactNode {
  const [{ filter, limit }, setQuery] = useState({ filter: {} as RunFilter, limit: PAGE });
  const listing = useRuns(filter, limit);
  const projectTasks = useProject(({ tasks }) => tasks);
  const setFilter = (next: RunFilter): void => setQuery({ filter: next, limit: PAGE });
  const isFiltered = Object.values(filter).some((value) => value !== undefined);

  if (!listing) return null;
  const { runs, more, tasks, devices } = listing;
  return (
    <div className="pane">
      <RunFilters
        filter={filter}
        tasks={union(projectTasks ?? [], tasks)}
        devices={devices}
        onChange={setFilter}
      />
      {runs.length === 0 ? (
        <Empty icon={History} hint={isFiltered ? text.noMatch : text.none}>
          {isFiltered && <Button onClick={() => setFilter({})}>{text.clear}</Button>}
        </Empty>
      ) : (
        <VirtualList label={text.runs} items={runs} rowHeight={62} keyOf={({ url }) => url}>
          {(run) => <RunEntry run={run} />}
        </VirtualList>
      )}
      {more && (
        <Button className="run-more" onClick={() => setQuery({ filter, limit: limit * 2 })}>
          {text.older}
        </Button>
      )}
    </div>
  );
}

function RunEntry({ run }: { run: Run }): ReactNode {
  const isShown = useLayout(({ report }) => report?.split('#')[0] === run.url);
  const version = run.app && versionOf(run.app);
  const findings = Object.values(run.counts).reduce((sum, count) => sum + count, 0);
  return (
    <button
      type="button"
      className="list-item run-entry"
      aria-current={isShown}
      onClick={() => {
        showReport(run.url);
        attempt(showPastRun(run.folder));
      }}
    >
      {run.status === 'interrupted' ? (
        <Unplug className={`run-tone-${run.tone}`} aria-hidden />
      ) : (
        <ToneIcon tone={run.tone} />
      )}
      <span className="entry-lines grow">
        <span className="row">
          <span className="truncate grow">{run.task}</span>
          {version && (
            <span
              className="entry-note run-version truncate"
              title={`${run.app?.package} ${version}`}
            >
              {run.app?.version_name ?? version}
            </span>
          )}
        </span>
        <span className="entry-note truncate">{verdictText(run, findings)}</span>
        <span className="entry-note truncate" title={run.device}>
          <time dateTime={run.started_at}>{formatTime(run.started_at)}</time> · {run.device}
        </span>
      </span>
    </button>
  );
}

function useRuns(filter: RunFilter, limit: number): Listing | undefined {
  const revision = useProject(({ revisions }) => revisions.runs);
  const [listing, setListing] = useState<Listing>();
  useEffect(() => {
    const stale = new AbortController();
    const load = async (): Promise<void> => {
      const { runs, more } = await call('run.list', { ...filter, limit }, { signal: stale.signal });
      const seen = {
        tasks: runs.map(({ task }) => task),
        devices: runs.map(({ device }) => device),
      };
      setListing((before) => ({
        runs,
        more,
        tasks: union(before?.tasks ?? [], seen.tasks),
        devices: union(before?.devices ?? [], seen.devices),
      }));
    };
    attempt(load());
    return () => stale.abort();
  }, [filter, limit, revision]);
  return listing;
}

function union(some: string[], others: string[]): string[] {
  return [...new Set([...some, ...others])].sort();
}
