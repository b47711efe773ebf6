import type { ReactNode } from 'react';
import { valueAt } from '../../../core/model/json-value.ts';
import { useEditor } from '../../state/editor.ts';
import { messages } from '../../ui/messages.ts';
import { variantName, variantOf } from '../format/fields.ts';
import { newValue, withVariant } from '../format/new-values.ts';
import { showTyped } from '../format/typed-values.ts';
import { type FieldProps, isSet, write } from '../slot.ts';
import { choiceLabel, itemLabelOf, labelOf } from '../wording.ts';
import { Labelled } from './labelled.tsx';
import { Checkbox, type Option, Select } from './simple-fields.tsx';

// Controls that decide which other fields there are, or that depend on another field.

const text = messages({
  lookFor: ['Look for', '查找'],
  inherit: ['As for every step', '与所有步骤相同'],
  on: ['On, with its own settings', '开启，单独设置'],
  off: ['Off', '关闭'],
});

/** The fields whose own label stands on their group. */
const LOOKS = ['recognition', 'confirm', 'watchdogs', 'all_of', 'any_of'];

export function TypeSelect({ field, slot }: FieldProps): ReactNode {
  const { oneOf: variants = [] } = field.schema;
  const current = variantOf(field.schema, slot.value);
  const change = (name: string): void => {
    const variant = variants.find((each) => variantName(each) === name);
    if (variant) write(slot, withVariant(field.schema, slot.value, variant));
  };
  return (
    <Labelled label={LOOKS.includes(field.key) ? text.lookFor : labelOf(field)} slot={slot}>
      {(control) => (
        <Select
          {...control}
          value={current ? variantName(current) : showTyped(valueAt(slot.value, ['type']))}
          options={variants.map(variantName).map((name) => [name, choiceLabel(name)])}
          onChange={change}
        />
      )}
    </Labelled>
  );
}

/** Turns an optional part on or off. Against a default of the task, off is written as null. */
export function PartSwitch({ field, slot }: FieldProps): ReactNode {
  const hasTaskDefault = useEditor(
    ({ view }) => field.owner === 'node' && Boolean(valueAt(view.written, ['defaults', field.key])),
  );
  if (!hasTaskDefault) {
    const onChange = (isOn: boolean): void => write(slot, isOn ? newValue(field) : undefined);
    return <Checkbox field={field} slot={slot} checked={isSet(slot)} onChange={onChange} />;
  }

  const values: Record<string, unknown> = { inherit: undefined, on: newValue(field), off: null };
  const unset = slot.value === null ? 'off' : 'inherit';
  return (
    <Labelled label={labelOf(field)} slot={slot}>
      {(control) => (
        <Select
          {...control}
          value={isSet(slot) ? 'on' : unset}
          options={[
            ['inherit', text.inherit],
            ['on', text.on],
            ['off', text.off],
          ]}
          onChange={(choice) => write(slot, values[choice])}
        />
      )}
    </Labelled>
  );
}

/** Which member of an "and" gives the place to act on. */
export function MemberSelect({
  field,
  slot,
  members,
}: FieldProps & { members: unknown[] }): ReactNode {
  const options = members.map((_, index): Option => [
    String(index),
    `${itemLabelOf('all_of')} ${index + 1}`,
  ]);
  return (
    <Labelled label={labelOf(field)} slot={slot}>
      {(control) => (
        <Select
          {...control}
          value={showTyped(slot.value ?? 0)}
          options={options}
          onChange={(index) => write(slot, Number(index) || undefined)}
        />
      )}
    </Labelled>
  );
}
