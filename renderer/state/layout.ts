import { create } from 'zustand';

export type SidePaneId = 'sidebar' | 'inspector' | 'mirror' | 'bottom';

/** What each group of tabs shows. Set it with `useLayout.setState`. */
export interface Layout {
  sidebar: 'tasks' | 'templates' | 'scenes' | 'runs';
  centre: 'canvas' | 'json' | 'suite' | 'wall' | 'report' | 'bugs' | 'health';
  /** Which was last in the centre. It stays the subject while results show there. */
  subject: 'task' | 'suite';
  bottom: 'timeline' | 'problems' | 'findings' | 'logcat' | 'agents';
  /** The panes that are collapsed. */
  hidden: Partial<Record<SidePaneId, boolean>>;
  /** The URL of the report on show. */
  report: string | null;
  /** A place for the JSON view to go to. A new object asks again. */
  jsonCursor: { line: number; column: number } | null;
}

export const useLayout = create<Layout>(() => ({
  sidebar: 'tasks',
  centre: 'canvas',
  subject: 'task',
  bottom: 'timeline',
  hidden: {},
  report: null,
  jsonCursor: null,
}));

useLayout.subscribe(({ centre, subject }) => {
  if (centre === 'suite' && subject !== 'suite') useLayout.setState({ subject: 'suite' });
  if (['canvas', 'json'].includes(centre) && subject !== 'task')
    useLayout.setState({ subject: 'task' });
});

export function showReport(url: string): void {
  useLayout.setState({ centre: 'report', report: url });
}

/** Brings the open task into view, in place of any results. */
export function showTask(): void {
  if (useLayout.getState().centre !== 'json') useLayout.setState({ centre: 'canvas' });
}

export function showInJson(line: number, column: number): void {
  useLayout.setState({ centre: 'json', jsonCursor: { line, column } });
}
