import '../inspector/inspector.css';
import type { ReactNode } from 'react';
import { isObject } from '../../core/model/json-value.ts';
import { DEFAULT_MAX_RETRIES, POLICIES } from '../../core/model/suite/suite.ts';
import { Labelled } from '../inspector/controls/labelled.tsx';
import { Select } from '../inspector/controls/simple-fields.tsx';
import { TypedInput } from '../inspector/controls/typed-input.tsx';
import { readNumber, showTyped } from '../inspector/format/typed-values.ts';
import { Section } from '../inspector/section.tsx';
import { itemsIn, type Slot, slotAt, write, writeTyped } from '../inspector/slot.ts';
import { useProject } from '../state/project.ts';
import { messages } from '../ui/messages.ts';
import { taskOf } from './case-edits.ts';
import { LandingForm } from './landing-form.tsx';
import { ParamInputs } from './param-inputs.tsx';
import { useSuite, useSuiteSlot } from './suite-editor.ts';

const text = messages({
  title: ['Suite settings', '套件设置'],
  warm: ['Warm start', '热启动'],
  resume_after: ['Last node of the start-up', '启动流程的最后一个节点'],
  case_entry: ['First node of each case', '每个用例的第一个节点'],
  shared: ['Only nodes that all cases have are offered.', '只列出所有用例共有的节点。'],
  allRecipes: [
    'It does not apply: these cases are all recipes, which always start cold.',
    '不适用：这些用例都是配方，总是冷启动。',
  ],
  failure: ['Failure', '失败处理'],
  policy: ['When a case fails', '用例失败时'],
  restart_retry: ['Start cold, and try it again', '冷启动并重试'],
  restart_continue: ['Start cold, and go on to the next', '冷启动并继续下一个'],
  abort: ['Skip the rest', '跳过其余用例'],
  retries: ['Most retries', '最多重试次数'],
  landing: ['Landing', '落点'],
  params: ['Parameters, for all cases', '参数（所有用例）'],
  noParams: ['The tasks declare none.', '这些任务没有声明参数。'],
});

/** The keys whose problems show here. */
export const SETTINGS = [
  'resume_after',
  'case_entry',
  'on_case_failure',
  'max_retries',
  'landing',
  'screen',
  'params',
];

/** Stands in for the inspector while a suite shows. */
export function SuiteSettings(): ReactNode {
  const suite = useSuiteSlot();
  const name = useSuite((editor) => editor.name);
  return (
    <div className="pane inspector">
      <div className="toolbar">
        <h2 className="grow truncate">{text.title}</h2>
      </div>
      {isObject(suite.value) && (
        <div key={name} className="scroll">
          <Section title={text.warm}>
            <WarmStart suite={suite} />
          </Section>
          <Section title={text.failure}>
            <Policy suite={suite} />
          </Section>
          <Section title={text.landing}>
            <LandingForm suite={suite} />
          </Section>
          <Section title={text.params}>
            <SuiteParams slot={slotAt(suite, 'params')} />
          </Section>
        </div>
      )}
    </div>
  );
}

function WarmStart({ suite }: { suite: Slot }): ReactNode {
  const recipes = useProject((project) => project.recipes);
  const tasks = itemsIn(slotAt(suite, 'cases')).map(taskOf);
  const resumeAfter = slotAt(suite, 'resume_after');
  const caseEntry = slotAt(suite, 'case_entry');
  const isAllRecipes = tasks.length > 0 && tasks.every((task) => recipes.includes(task));
  const hasProblem = resumeAfter.problems.length + caseEntry.problems.length > 0;
  if (isAllRecipes && !hasProblem) return <p className="hint">{text.allRecipes}</p>;
  return (
    <>
      <SharedNode label={text.resume_after} slot={resumeAfter} />
      <SharedNode label={text.case_entry} hint={text.shared} slot={caseEntry} />
    </>
  );
}

function SharedNode({
  label,
  hint,
  slot,
}: {
  label: string;
  hint?: string;
  slot: Slot;
}): ReactNode {
  const nodes = useSuite(({ inspection }) => inspection.shared_nodes);
  return (
    <Labelled label={label} hint={hint} slot={slot}>
      {(control) => (
        <Select
          {...control}
          value={showTyped(slot.value)}
          options={nodes.map((node) => [node, node])}
          onChange={(node) => write(slot, node)}
        />
      )}
    </Labelled>
  );
}

function Policy({ suite }: { suite: Slot }): ReactNode {
  const slot = slotAt(suite, 'on_case_failure');
  const retries = slotAt(suite, 'max_retries');
  const policy = showTyped(slot.value ?? POLICIES[0]);
  return (
    <>
      <Labelled label={text.policy} slot={slot}>
        {(control) => (
          <Select
            {...control}
            value={policy}
            options={POLICIES.map((each) => [each, text[each]])}
            onChange={(chosen) => write(slot, chosen)}
          />
        )}
      </Labelled>
      {(policy === 'restart_retry' || retries.problems.length > 0) && (
        <Labelled label={text.retries} slot={retries}>
          {(control) => (
            <TypedInput
              {...control}
              value={retries.value}
              placeholder={String(DEFAULT_MAX_RETRIES)}
              read={readNumber}
              onChange={(count) => writeTyped(retries, count)}
            />
          )}
        </Labelled>
      )}
    </>
  );
}

function SuiteParams({ slot }: { slot: Slot }): ReactNode {
  const tasks = useSuite(({ inspection }) => inspection.tasks);
  const declared = tasks.flatMap(({ params }) => Object.entries(params));
  if (declared.length === 0 && !slot.value) return <p className="hint">{text.noParams}</p>;
  return (
    <ParamInputs
      slot={slot}
      inherited={Object.fromEntries(declared)}
      onChange={(name, value) => writeTyped(slotAt(slot, name), value)}
    />
  );
}
