import type { ReactNode } from 'react';
import { isObject } from '../../core/model/json-value.ts';
import { isSecretName } from '../../core/model/task/parameters.ts';
import { Labelled } from '../inspector/controls/labelled.tsx';
import { TypedInput } from '../inspector/controls/typed-input.tsx';
import { readText, showTyped } from '../inspector/format/typed-values.ts';
import { type Slot, slotAt } from '../inspector/slot.ts';

interface ParamInputsProps {
  /** A `params` of the suite's. */
  slot: Slot;
  /** The parameters that can be set, each with what holds while it is not. */
  inherited: Record<string, unknown>;
  onChange: (name: string, value: unknown) => void;
}

/** One that no task declares is shown too, so that it can be cleared. */
export function ParamInputs({ slot, inherited, onChange }: ParamInputsProps): ReactNode {
  const names = Object.keys({ ...inherited, ...(isObject(slot.value) && slot.value) });
  return names.map((name) => {
    const inner = slotAt(slot, name);
    const isSecret = isSecretName(name);
    return (
      <Labelled key={name} label={name} slot={inner}>
        {(control) => (
          <TypedInput
            {...control}
            type={isSecret ? 'password' : 'text'}
            value={inner.value}
            placeholder={isSecret ? '' : showTyped(inherited[name])}
            read={readText}
            onChange={(value) => onChange(name, value)}
          />
        )}
      </Labelled>
    );
  });
}
