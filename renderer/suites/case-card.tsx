import { Workflow } from 'lucide-react';
import type { ReactNode } from 'react';
import type { TextEdit } from '../../core/model/edit/json-edit.ts';
import { textsIn, valueAt } from '../../core/model/json-value.ts';
import { isError } from '../../core/model/problem.ts';
import { Fold } from '../inspector/controls/fold.tsx';
import { ItemButtons } from '../inspector/controls/item-buttons.tsx';
import { ProblemNotes } from '../inspector/controls/labelled.tsx';
import { Select } from '../inspector/controls/simple-fields.tsx';
import { problemsBeside, type Slot, slotAt } from '../inspector/slot.ts';
import { goToTask } from '../library/go-to-task.ts';
import { useProject } from '../state/project.ts';
import { attempt } from '../ui/attempt.ts';
import { IconButton } from '../ui/button.tsx';
import { CheckRow } from '../ui/check-row.tsx';
import { messages } from '../ui/messages.ts';
import { pruneFullBoots, setCaseParam, setCaseTask, setFullBoot, taskOf } from './case-edits.ts';
import { ParamInputs } from './param-inputs.tsx';
import { editSuite, useSuite } from './suite-editor.ts';

const text = messages({
  case: [(number: number) => `Case ${number}`, (number: number) => `用例 ${number}`],
  open: [(task: string) => `Open the task ${task}`, (task: string) => `打开任务 ${task}`],
  options: ['Start and parameters', '启动方式与参数'],
  fullBoot: ['Always start this task cold', '此任务总是冷启动'],
  cold: ['cold start', '冷启动'],
});

function editCases(change: TextEdit): void {
  editSuite((source) => pruneFullBoots(change(source)));
}

interface CaseCardProps {
  suite: Slot;
  index: number;
  /** Its progress. */
  children: ReactNode;
}

export function CaseCard({ suite, index, children }: CaseCardProps): ReactNode {
  const tasks = useProject((project) => project.tasks) ?? [];
  const list = { ...slotAt(suite, 'cases'), edit: editCases };
  const slot = slotAt(list, index);
  const task = taskOf(slot.value);
  const label = text.case(index + 1);
  const problems = problemsBeside(slot, ['params']);
  return (
    <li className="case-card" aria-label={label}>
      <div className="row">
        <label className="case-number" htmlFor={`case-${index}`} aria-label={label}>
          {index + 1}
        </label>
        <Select
          id={`case-${index}`}
          aria-describedby={`case-${index}-notes`}
          aria-invalid={problems.some(isError)}
          value={task}
          options={tasks.map((name) => [name, name])}
          onChange={(name) => editCases(setCaseTask(index, name))}
        />
        <span className="item-buttons">
          <IconButton
            icon={Workflow}
            label={text.open(task)}
            disabled={!tasks.includes(task)}
            onClick={() => attempt(goToTask(task))}
          />
          <ItemButtons list={list} index={index} name={label} />
        </span>
      </div>
      <ProblemNotes id={`case-${index}-notes`} problems={problems} />
      <CaseOptions suite={suite} index={index} task={task} />
      {children}
    </li>
  );
}

function CaseOptions({
  suite,
  index,
  task,
}: {
  suite: Slot;
  index: number;
  task: string;
}): ReactNode {
  const declared = useSuite(
    ({ inspection }) => inspection.tasks.find(({ name }) => name === task)?.params,
  );
  const params = slotAt(slotAt(slotAt(suite, 'cases'), index), 'params');
  const isFullBoot = textsIn(slotAt(suite, 'full_boot_cases').value).includes(task);
  const inherited = Object.entries(declared ?? {}).map(([name, fallback]) => [
    name,
    valueAt(suite.value, ['params', name]) ?? fallback,
  ]);
  const set = [...(isFullBoot ? [text.cold] : []), ...Object.keys(params.value ?? {})];
  return (
    <Fold
      title={set.length > 0 ? `${text.options}: ${set.join(', ')}` : text.options}
      problems={params.problems}
    >
      <CheckRow checked={isFullBoot} onChange={(isOn) => editSuite(setFullBoot(task, isOn))}>
        {text.fullBoot}
      </CheckRow>
      <div className="case-params">
        <ParamInputs
          slot={params}
          inherited={Object.fromEntries(inherited)}
          onChange={(name, value) =>
            editSuite(setCaseParam(index, name, value), { burst: `${index} ${name}` })
          }
        />
      </div>
    </Fold>
  );
}
