import type { ReactNode } from 'react';
import { isLint } from '../../core/model/edit/task-view.ts';
import { useEditor } from '../state/editor.ts';
import { messages } from '../ui/messages.ts';
import { Fold } from './controls/fold.tsx';
import { ProblemNotes } from './controls/labelled.tsx';
import { AnyField, Fields, FoldedFields, keysOf } from './fields.tsx';
import { except, only, TASK_FIELDS } from './format/fields.ts';
import { Guards } from './guards.tsx';
import { problemsBeside, type Slot, slotAt } from './slot.ts';
import { labelOf } from './wording.ts';

const text = messages({
  advanced: ['Advanced', '高级'],
  select: ['Select a step on the canvas to change it.', '在画布上选择一个步骤即可修改。'],
});

const MAIN = only(TASK_FIELDS, ['entry', 'package', 'screen', 'on_finding', 'text_sweep']);
const GUARDS = only(TASK_FIELDS, ['watchdogs', 'popups']);
const FOLDED = only(TASK_FIELDS, ['budgets', 'defaults', 'params', 'includes']);
const ADVANCED = except(TASK_FIELDS, ['nodes', ...keysOf([...MAIN, ...GUARDS, ...FOLDED])]);

export function TaskForm(): ReactNode {
  const view = useEditor((editor) => editor.view);
  const file = useEditor((editor) => editor.file);
  const problems = view.problems.filter(
    (problem) => problem.node === null && problem.file === file && !isLint(problem),
  );
  const slot: Slot = { path: [], value: view.written, problems };
  return (
    <>
      <div className="section fields">
        {view.nodes.size > 0 && <p className="hint">{text.select}</p>}
        <ProblemNotes problems={problemsBeside(slot, keysOf(TASK_FIELDS))} />
        <Fields fields={MAIN} slot={slot} />
      </div>
      {GUARDS.map((field) => (
        <Guards key={field.key} field={field} slot={slotAt(slot, field.key)} />
      ))}
      {FOLDED.map((field) => {
        const inner = slotAt(slot, field.key);
        const count = Object.keys(inner.value ?? {}).length;
        return (
          <Fold
            key={field.key}
            className="section"
            title={labelOf(field)}
            count={count}
            problems={inner.problems}
          >
            <AnyField field={field} slot={inner} />
          </Fold>
        );
      })}
      <FoldedFields className="section" title={text.advanced} fields={ADVANCED} slot={slot} />
    </>
  );
}
