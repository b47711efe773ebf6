import '../inspector/inspector.css';
import './suites.css';
import { Braces, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { setValue } from '../../core/model/edit/json-edit.ts';
import { isObject, sameJson } from '../../core/model/json-value.ts';
import { formatProblem, type Problem } from '../../core/model/problem.ts';
import { ProblemNotes } from '../inspector/controls/labelled.tsx';
import { itemsIn, problemsBeside, slotAt } from '../inspector/slot.ts';
import { fileNameOf } from '../library/paths.ts';
import { useProject } from '../state/project.ts';
import { Button } from '../ui/button.tsx';
import { ConflictBanner } from '../ui/conflict-banner.tsx';
import { Empty } from '../ui/empty.tsx';
import { Menu } from '../ui/menu.tsx';
import { messages } from '../ui/messages.ts';
import { CaseCard } from './case-card.tsx';
import { taskOf } from './case-edits.ts';
import { CaseProgress } from './case-progress.tsx';
import { SuiteBar } from './suite-bar.tsx';
import { editSuite, useSuite, useSuiteSlot } from './suite-editor.ts';
import { resolveSuiteConflict } from './suite-files.ts';
import { useSuiteRun } from './suite-run.ts';
import { SETTINGS } from './suite-settings.tsx';

const text = messages({
  cases: ['Cases', '用例'],
  add: ['Add a case', '添加用例'],
  none: [
    'Add the tasks to play, in order. They need two nodes in common, which you then choose in the settings.',
    '请按顺序添加要运行的任务。它们需要有两个同名节点，随后在设置中选择。',
  ],
  unreadable: [
    'Mend this file in a text editor, and the form comes back.',
    '请在文本编辑器中修正此文件，表单随后会重新显示。',
  ],
  theSuite: ['the suite', '此套件'],
});

/** The open suite's cases, each with how it went in the latest run. */
export function SuiteView(): ReactNode {
  const suite = useSuiteSlot();
  const { name, file, inspection, conflict } = useSuite();
  const { status } = useSuiteRun();
  if (!isObject(suite.value)) {
    return (
      <Empty
        icon={Braces}
        hint={`${suite.problems.map(formatProblem).join(' ')} ${text.unreadable}`}
      />
    );
  }

  const list = slotAt(suite, 'cases');
  const tasks = itemsIn(list).map(taskOf);
  const run = status?.name === name ? status : null;
  // Once the cases have been changed, the results would stand under the wrong ones.
  const isCurrent = run && sameJson(run.cases, tasks);
  const problems = [
    ...problemsBeside(suite, ['cases', ...SETTINGS]),
    ...(tasks.length > 0 ? problemsBeside(list, [...tasks.keys()]) : []),
    ...inspection.problems.filter((problem) => problem.file !== file).map(withItsFile),
  ];
  return (
    <div className="pane inspector suite-view">
      {conflict && <ConflictBanner what={text.theSuite} onResolve={resolveSuiteConflict} />}
      {run && <SuiteBar />}
      <div className="scroll">
        {tasks.length === 0 && <p className="soft">{text.none}</p>}
        <ol aria-label={text.cases}>
          {[...tasks.keys()].map((index) => (
            <CaseCard key={index} suite={suite} index={index}>
              {isCurrent && <CaseProgress status={run} index={index + 1} />}
            </CaseCard>
          ))}
        </ol>
        <AddCase cases={itemsIn(list)} />
        <ProblemNotes problems={problems} />
      </div>
    </div>
  );
}

function withItsFile(problem: Problem): Problem {
  const name = fileNameOf(problem.file);
  return { ...problem, message: `${name}:${problem.line}: ${problem.message}` };
}

function AddCase({ cases }: { cases: unknown[] }): ReactNode {
  const tasks = useProject((project) => project.tasks) ?? [];
  const add = (task: string): void =>
    editSuite((source) => setValue(source, ['cases'], [...cases, task]));
  return (
    <Menu items={tasks.map((task) => ({ label: task, run: () => add(task) }))}>
      <Button className="add-item" kind="quiet" icon={Plus} disabled={tasks.length === 0}>
        {text.add}
      </Button>
    </Menu>
  );
}
