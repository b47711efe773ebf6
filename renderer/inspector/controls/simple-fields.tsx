import type { ReactNode } from 'react';
import type { ControlProps } from '../../ui/field.tsx';
import { messages } from '../../ui/messages.ts';
import { kindOf } from '../format/fields.ts';
import { readNumber, readNumbers, readText, showTyped } from '../format/typed-values.ts';
import { type FieldProps, isSet, write, writeTyped } from '../slot.ts';
import { choiceLabel, hintOf, labelOf, placeholderOf } from '../wording.ts';
import { Labelled } from './labelled.tsx';
import { TypedInput } from './typed-input.tsx';

const text = messages({ yes: ['Yes', '是'], no: ['No', '否'] });

/** A text, a number, or a list of numbers. */
export function TypedField({ field, slot }: FieldProps): ReactNode {
  const kind = kindOf(field.schema);
  const readNumeric = kind === 'list' ? readNumbers : readNumber;
  return (
    <Labelled label={labelOf(field)} hint={hintOf(field)} slot={slot}>
      {(control) => (
        <TypedInput
          {...control}
          value={slot.value}
          placeholder={placeholderOf(field)}
          read={kind === 'text' ? readText : readNumeric}
          onChange={(value) => writeTyped(slot, value)}
        />
      )}
    </Labelled>
  );
}

/** A fixed number of numbers. */
export function NumbersField({ field, slot }: FieldProps): ReactNode {
  return <TypedField field={{ ...field, schema: { ...field.schema, items: {} } }} slot={slot} />;
}

export type Option = [value: string, label: string];

interface SelectProps extends ControlProps {
  value: string;
  options: Option[];
  onChange: (value: string) => void;
}

/** A value that is none of the options, such as a parameter or a slip, is shown as it is. */
export function Select({ value, options, onChange, ...control }: SelectProps): ReactNode {
  return (
    <select
      {...control}
      className="input"
      value={value}
      onChange={({ target }) => onChange(target.value)}
    >
      {!options.some(([option]) => option === value) && <option value={value}>{value}</option>}
      {options.map(([option, label]) => (
        <option key={option} value={option}>
          {label}
        </option>
      ))}
    </select>
  );
}

export function ChoiceField({ field, slot }: FieldProps): ReactNode {
  const { enum: values = [] } = field.schema;
  // The schema leaves `match` open, and text matching takes it as fuzzy.
  const fallback = field.key === 'match' ? 'fuzzy' : field.schema.default;
  return (
    <Labelled label={labelOf(field)} slot={slot}>
      {(control) => (
        <Select
          {...control}
          value={showTyped(slot.value ?? fallback)}
          options={values.map((value) => [value, choiceLabel(value)])}
          onChange={(value) => write(slot, value === fallback ? undefined : value)}
        />
      )}
    </Labelled>
  );
}

/** A checkbox, or a choice where the default is not the task's to know or a parameter decides. */
export function FlagField({ field, slot }: FieldProps): ReactNode {
  const { const: whenOn, default: fallback } = field.schema;
  if (whenOn) {
    const onChange = (isOn: boolean): void => write(slot, isOn ? whenOn : undefined);
    return <Checkbox field={field} slot={slot} checked={isSet(slot)} onChange={onChange} />;
  }

  const value = slot.value ?? fallback;
  const set = (isOn: boolean): void => write(slot, isOn === fallback ? undefined : isOn);
  if (fallback !== undefined && typeof value === 'boolean') {
    return <Checkbox field={field} slot={slot} checked={value} onChange={set} />;
  }

  const unset: Option[] = fallback === undefined ? [['', placeholderOf(field)]] : [];
  return (
    <Labelled label={labelOf(field)} slot={slot}>
      {(control) => (
        <Select
          {...control}
          value={showTyped(value)}
          options={[...unset, ['true', text.yes], ['false', text.no]]}
          onChange={(chosen) => (chosen === '' ? write(slot, undefined) : set(chosen === 'true'))}
        />
      )}
    </Labelled>
  );
}

interface CheckboxProps extends FieldProps {
  checked: boolean;
  onChange: (checked: boolean) => void;
}

export function Checkbox({ field, slot, checked, onChange }: CheckboxProps): ReactNode {
  return (
    <Labelled label={labelOf(field)} slot={slot} inline>
      {(control) => (
        <input
          {...control}
          type="checkbox"
          checked={checked}
          onChange={({ target }) => onChange(target.checked)}
        />
      )}
    </Labelled>
  );
}
