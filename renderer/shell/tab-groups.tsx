import { Bug, HeartPulse, LayoutGrid } from 'lucide-react';
import { lazy, type ReactNode, Suspense } from 'react';
import { isLint } from '../../core/model/edit/task-view.ts';
import { AgentCalls } from '../agents/agent-calls.tsx';
import { BugsView } from '../bugs/bugs-view.tsx';
import { Canvas } from '../canvas/canvas.tsx';
import { CanvasTools } from '../canvas/canvas-tools.tsx';
import { HealthView } from '../health/health-view.tsx';
import { Logcat } from '../logcat/logcat.tsx';
import { Problems } from '../problems/problems.tsx';
import { ReportView } from '../runs/report-view.tsx';
import { RunList } from '../runs/run-list.tsx';
import { useAction } from '../state/actions.ts';
import { isRecipe, useEditor } from '../state/editor.ts';
import { type Layout, useLayout } from '../state/layout.ts';
import { usePlayback } from '../state/playback.ts';
import { useIsSuiteShown, useSuite } from '../suites/suite-editor.ts';
import { SuiteList } from '../suites/suite-list.tsx';
import { SuiteView } from '../suites/suite-view.tsx';
import { TaskList } from '../tasks/task-list.tsx';
import { SceneLibrary } from '../scenes/scene-library.tsx';
import { TemplateLibrary } from '../templates/template-library.tsx';
import { Timeline } from '../timeline/timeline.tsx';
import { messages } from '../ui/messages.ts';
import { type Tab, Tabs } from '../ui/tabs.tsx';
import { useBusyCount } from '../wall/wall-state.ts';
import { WallView } from '../wall/wall-view.tsx';

// Monaco is most of the page's code, so it loads only when the JSON view is opened.
const JsonView = lazy(async () => ({ default: (await import('../json/json-view.tsx')).JsonView }));

const text = messages({
  project: ['Project', '项目'],
  tasks: ['Tasks', '任务'],
  templates: ['Templates', '模板'],
  scenes: ['Scenes', '场景'],
  runs: ['Runs', '运行记录'],
  views: ['Views', '视图'],
  canvas: ['Canvas', '画布'],
  json: ['JSON', 'JSON'],
  recipe: ['Recipe', '配方'],
  suite: ['Suite', '套件'],
  wall: ['Wall', '设备墙'],
  showWall: ['Show the wall of devices', '显示设备墙'],
  report: ['Report', '报告'],
  bugs: ['Bugs', '缺陷'],
  health: ['Health', '健康度'],
  showBugs: ['Show the bugs of this build', '显示此版本的缺陷'],
  showHealth: ['Show the health of tasks', '显示任务健康度'],
  output: ['Output', '输出'],
  timeline: ['Timeline', '时间线'],
  problems: ['Problems', '问题'],
  findings: ['Findings', '发现'],
  logcat: ['Logcat', 'Logcat'],
  agents: ['Agents', '智能体'],
});

export function SidebarTabs(): ReactNode {
  const tasks = (
    <div className="pane tasks-and-suites">
      <TaskList />
      <SuiteList />
    </div>
  );
  return (
    <Tabs<Layout['sidebar']>
      label={text.project}
      current={useLayout(({ sidebar }) => sidebar)}
      onChange={(sidebar) => useLayout.setState({ sidebar })}
      tabs={[
        { id: 'tasks', label: text.tasks, content: tasks, persistent: true },
        { id: 'templates', label: text.templates, content: <TemplateLibrary /> },
        { id: 'scenes', label: text.scenes, content: <SceneLibrary /> },
        { id: 'runs', label: text.runs, content: <RunList /> },
      ]}
    />
  );
}

export function CentreTabs(): ReactNode {
  const show = (centre: Layout['centre']) => (): void => useLayout.setState({ centre });
  useAction({ id: 'view.bugs', label: text.showBugs, icon: Bug, run: show('bugs') });
  useAction({ id: 'view.health', label: text.showHealth, icon: HeartPulse, run: show('health') });
  useAction({ id: 'view.wall', label: text.showWall, icon: LayoutGrid, run: show('wall') });
  const busyDevices = useBusyCount();
  const isSuiteShown = useIsSuiteShown();
  const hasSuite = useSuite(({ name }) => name !== null);
  const suite = { id: 'suite', label: text.suite, content: <SuiteView /> } as const;
  const json = (
    <Suspense>
      <JsonView />
    </Suspense>
  );
  const taskTabs: Tab<Layout['centre']>[] = [
    { id: 'canvas', label: text.canvas, content: <Canvas /> },
    { id: 'json', label: useEditor(isRecipe) ? text.recipe : text.json, content: json },
  ];
  return (
    <Tabs<Layout['centre']>
      label={text.views}
      tools={<CanvasTools />}
      current={useLayout(({ centre }) => centre)}
      onChange={(centre) => useLayout.setState({ centre })}
      tabs={[
        ...(isSuiteShown ? [] : taskTabs),
        ...(hasSuite ? [suite] : []),
        { id: 'wall', label: text.wall, count: busyDevices, content: <WallView /> },
        { id: 'report', label: text.report, content: <ReportView /> },
        { id: 'bugs', label: text.bugs, content: <BugsView /> },
        { id: 'health', label: text.health, content: <HealthView /> },
      ]}
    />
  );
}

export function BottomTabs(): ReactNode {
  const problems = useEditor(({ view }) => view.problems);
  const findings = usePlayback(
    ({ timeline }) => timeline?.moments.filter(({ finding }) => finding).length ?? 0,
  );
  const faults = problems.filter((problem) => !isLint(problem)).length;
  return (
    <Tabs<Layout['bottom']>
      label={text.output}
      current={useLayout(({ bottom }) => bottom)}
      onChange={(bottom) => useLayout.setState({ bottom })}
      tabs={[
        { id: 'timeline', label: text.timeline, content: <Timeline /> },
        { id: 'problems', label: text.problems, count: faults, content: <Problems /> },
        {
          id: 'findings',
          label: text.findings,
          count: findings,
          content: <Timeline onlyFindings />,
        },
        { id: 'logcat', label: text.logcat, content: <Logcat /> },
        { id: 'agents', label: text.agents, content: <AgentCalls /> },
      ]}
    />
  );
}
