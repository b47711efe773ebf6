import { Lock } from 'lucide-react';
import type { ReactNode, Ref } from 'react';
import { isLint, type NodeView } from '../../core/model/edit/task-view.ts';
import { valueAt } from '../../core/model/json-value.ts';
import { fileLabel } from '../library/paths.ts';
import { renameStep } from '../state/editing.ts';
import { useEditor } from '../state/editor.ts';
import { messages } from '../ui/messages.ts';
import { ProblemNotes } from './controls/labelled.tsx';
import { NameInput } from './controls/name-input.tsx';
import { Fields, FoldedFields, keysOf } from './fields.tsx';
import { except, type FormField, NODE_FIELDS, only } from './format/fields.ts';
import { Score } from './score.tsx';
import { Section } from './section.tsx';
import { problemsBeside, type Slot } from './slot.ts';

const text = messages({
  name: ['Name', '名称'],
  recognise: ['Recognise', '识别'],
  act: ['Act', '操作'],
  afterwards: ['Then', '然后'],
  advanced: ['Advanced', '高级'],
  ofRecipe: [
    'This step is a line of a recipe. Change it on the Recipe tab.',
    '此步骤是配方中的一行，请在“配方”标签页中修改。',
  ],
  included: [
    (file: string) => `This step comes from ${file}. Change it in that file.`,
    (file: string) => `此步骤来自 ${file}，请在该文件中修改。`,
  ],
});

const ADVANCED = [
  ...except(NODE_FIELDS, ['recognition', 'action', 'next', 'calls', 'on_timeout', 'step']),
  ...only(NODE_FIELDS, ['step']),
];

export function NodeForm({
  node,
  nameRef,
}: {
  node: NodeView;
  nameRef: Ref<HTMLInputElement>;
}): ReactNode {
  const { name, written, includedFrom } = node;
  const file = useEditor((editor) => editor.file);
  const nodes = useEditor(({ view }) => view.nodes);
  const defaults = useEditor(({ view }) => view.written?.defaults);
  const problems = node.problems.filter((problem) => !isLint(problem));
  const slot: Slot = { path: ['nodes', name], value: written, problems };

  // A null on the node hides the task's default, and the built-in one holds.
  const withTaskDefault = (field: FormField): FormField => {
    const inherited = written[field.key] === null ? undefined : valueAt(defaults, [field.key]);
    return { ...field, schema: { ...field.schema, default: inherited ?? field.schema.default } };
  };

  return (
    <fieldset disabled={includedFrom !== undefined}>
      <div className="section fields">
        {includedFrom !== undefined && (
          <p className="locked-note">
            <Lock aria-hidden />
            <span>
              {includedFrom === file ? text.ofRecipe : text.included(fileLabel(includedFrom, file))}
            </span>
          </p>
        )}
        <NameInput
          ref={nameRef}
          label={text.name}
          name={name}
          isTaken={(wanted) => nodes.has(wanted)}
          onRename={(wanted) => renameStep(name, wanted)}
        />
        <ProblemNotes problems={problemsBeside(slot, keysOf(NODE_FIELDS))} />
      </div>
      <Section title={text.recognise}>
        {valueAt(written, ['recognition', 'type']) !== 'always' && <Score isFocused />}
        <Fields fields={only(NODE_FIELDS, ['recognition'])} slot={slot} />
      </Section>
      <Section title={text.act}>
        <Fields fields={only(NODE_FIELDS, ['action'])} slot={slot} />
      </Section>
      <Section title={text.afterwards}>
        <Fields fields={only(NODE_FIELDS, ['next', 'on_timeout'])} slot={slot} />
      </Section>
      <FoldedFields
        className="section"
        title={text.advanced}
        fields={ADVANCED.map(withTaskDefault)}
        slot={slot}
      />
    </fieldset>
  );
}
