import type { ReactNode } from 'react';

interface ChoiceProps<Value> {
  label: string;
  any: string;
  options: readonly Value[];
  nameOf?: (value: Value) => string;
  value: Value | undefined;
  onChange: (value: Value | undefined) => void;
}

/** One filter of a list. Its first option, `any`, is no value. */
export function Choice<Value extends string>(props: ChoiceProps<Value>): ReactNode {
  const { label, any, options, nameOf = String, value = '', onChange } = props;
  return (
    <select
      className="input"
      aria-label={label}
      value={value}
      onChange={({ target }) => onChange(options.find((option) => option === target.value))}
    >
      <option value="">{any}</option>
      {options.map((option) => (
        <option key={option} value={option}>
          {nameOf(option)}
        </option>
      ))}
    </select>
  );
}
