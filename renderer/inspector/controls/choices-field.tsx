import type { ReactNode } from 'react';
import { formatPath } from '../../../core/model/problem.ts';
import { CheckRow } from '../../ui/check-row.tsx';
import { itemOf } from '../format/fields.ts';
import { type FieldProps, itemsIn, write } from '../slot.ts';
import { choiceLabel, labelOf } from '../wording.ts';
import { ProblemNotes } from './labelled.tsx';

/** A list that holds any of a few fixed values. */
export function ChoicesField({ field, slot }: FieldProps): ReactNode {
  const chosen = itemsIn(slot);
  const toggle = (value: string): void => {
    const now = chosen.includes(value)
      ? chosen.filter((each) => each !== value)
      : [...chosen, value];
    write(slot, now.length > 0 ? now : undefined);
  };
  return (
    <div
      className="field"
      role="group"
      aria-label={labelOf(field)}
      data-path={formatPath(slot.path)}
    >
      <p>{labelOf(field)}</p>
      {itemOf(field).schema.enum?.map((value) => (
        <CheckRow key={value} checked={chosen.includes(value)} onChange={() => toggle(value)}>
          {choiceLabel(value)}
        </CheckRow>
      ))}
      <ProblemNotes problems={slot.problems} label={labelOf(field)} />
    </div>
  );
}
