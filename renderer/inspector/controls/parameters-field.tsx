import { Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { freeName } from '../../../core/model/edit/graph-edits.ts';
import { editJson } from '../../../core/model/edit/json-edit.ts';
import { isObject, valueAt } from '../../../core/model/json-value.ts';
import { edit } from '../../state/editing.ts';
import { IconButton } from '../../ui/button.tsx';
import { Field } from '../../ui/field.tsx';
import { messages } from '../../ui/messages.ts';
import { readNumber, showTyped } from '../format/typed-values.ts';
import { type FieldProps, problemsBeside, type Slot, slotAt, write, writeTyped } from '../slot.ts';
import { hintOf } from '../wording.ts';
import { AddButton, itemText } from './item-buttons.tsx';
import { Labelled, ProblemNotes } from './labelled.tsx';
import { NameInput } from './name-input.tsx';
import { type Option, Select } from './simple-fields.tsx';
import { TypedInput } from './typed-input.tsx';

const text = messages({
  parameter: ['Parameter', '参数'],
  name: ['Parameter name', '参数名称'],
  kind: ['Kind', '类型'],
  value: ['Default value', '默认值'],
  string: ['Text', '文字'],
  number: ['Number', '数字'],
  boolean: ['Yes or no', '是或否'],
  yes: ['Yes', '是'],
  no: ['No', '否'],
});

const KINDS = ['string', 'number', 'boolean'] as const;

export function ParametersField({ field, slot }: FieldProps): ReactNode {
  const names = isObject(slot.value) ? Object.keys(slot.value) : [];
  const isTaken = (name: string): boolean => names.includes(name);
  const rename = (from: string, to: string): void =>
    edit((source) =>
      editJson(source, (task, renameKey) => {
        const table = valueAt(task, slot.path);
        if (isObject(table)) renameKey(table, from, to);
      }),
    );
  return (
    <>
      <p className="hint">{hintOf(field)}</p>
      {names.map((name, index) => (
        <div
          key={index}
          className="item fields"
          role="group"
          aria-label={`${text.parameter} ${index + 1}`}
        >
          <div className="side-by-side">
            <NameInput
              label={text.name}
              name={name}
              isTaken={isTaken}
              onRename={(to) => rename(name, to)}
            />
            <IconButton
              icon={Trash2}
              label={itemText.remove(name)}
              onClick={() => write(slotAt(slot, name), undefined)}
            />
          </div>
          <ParameterValue slot={slotAt(slot, name)} />
        </div>
      ))}
      <AddButton
        item={text.parameter}
        onClick={() => write(slotAt(slot, freeName('name', isTaken)), '')}
      />
      <ProblemNotes problems={problemsBeside(slot, names)} />
    </>
  );
}

function ParameterValue({ slot }: { slot: Slot }): ReactNode {
  // A number that is half typed is stored as text, and must not turn the parameter into one.
  const [kindInUse, setKindInUse] = useState<string | null>(null);
  const kind = kindInUse ?? typeof slot.value;
  const shown = showTyped(slot.value);
  const convert = (to: string): void => {
    if (to === 'number') write(slot, Number(shown) || 0);
    else write(slot, to === 'boolean' ? shown === 'true' : shown);
  };
  const answers: Option[] = [
    ['true', text.yes],
    ['false', text.no],
  ];
  return (
    <div className="side-by-side">
      <Field label={text.kind}>
        {(control) => (
          <Select
            {...control}
            value={kind}
            options={KINDS.map((each) => [each, text[each]])}
            onChange={convert}
          />
        )}
      </Field>
      <div className="grow" onFocus={() => setKindInUse(kind)} onBlur={() => setKindInUse(null)}>
        <Labelled label={text.value} slot={slot}>
          {(control) =>
            kind === 'boolean' ? (
              <Select
                {...control}
                value={shown}
                options={answers}
                onChange={(value) => write(slot, value === 'true')}
              />
            ) : (
              <TypedInput
                {...control}
                value={slot.value}
                read={(typed) => (kind === 'number' ? (readNumber(typed) ?? '') : typed)}
                onChange={(value) => writeTyped(slot, value)}
              />
            )
          }
        </Labelled>
      </div>
    </div>
  );
}
