import { type ComponentProps, type ReactNode, useState } from 'react';
import { sameJson } from '../../../core/model/json-value.ts';
import { type ReadTyped, showTyped } from '../format/typed-values.ts';

interface TypedInputProps extends Omit<ComponentProps<'input'>, 'value' | 'onChange'> {
  value: unknown;
  read: ReadTyped;
  onChange: (value: unknown) => void;
}

/** Stores each keystroke, yet shows "0." as typed for as long as that is what the value says. */
export function TypedInput({ value, read, onChange, ...rest }: TypedInputProps): ReactNode {
  const [typed, setTyped] = useState<string | null>(null);
  const isCurrent = typed !== null && sameJson(read(typed), value ?? undefined);
  return (
    <input
      className="input"
      autoComplete="off"
      spellCheck={false}
      value={isCurrent ? typed : showTyped(value)}
      onChange={({ target }) => {
        setTyped(target.value);
        onChange(read(target.value));
      }}
      onBlur={() => setTyped(null)}
      {...rest}
    />
  );
}
