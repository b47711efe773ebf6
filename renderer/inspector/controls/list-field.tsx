import type { ReactNode } from 'react';
import { formatPath } from '../../../core/model/problem.ts';
import { itemOf, kindOf } from '../format/fields.ts';
import { newValue } from '../format/new-values.ts';
import { type FieldProps, itemsIn, problemsBeside, slotAt, write, writeTyped } from '../slot.ts';
import { hintOf, itemLabelOf, labelOf } from '../wording.ts';
import { AddButton, ItemButtons } from './item-buttons.tsx';
import { ProblemNotes } from './labelled.tsx';
import { TypedInput } from './typed-input.tsx';

interface ListProps extends FieldProps {
  /** Draws an item that is an object. */
  Item: (props: FieldProps) => ReactNode;
}

export function ListField({ field, slot, Item }: ListProps): ReactNode {
  const items = itemsIn(slot);
  const item = itemOf(field);
  const noun = itemLabelOf(field.key);
  const label = labelOf(field);
  const hint = hintOf(field);
  return (
    <div className="fields" role="group" aria-label={label} data-path={formatPath(slot.path)}>
      {hint && <p className="hint">{hint}</p>}
      {items.map((_, index) => {
        const name = `${noun} ${index + 1}`;
        const inner = slotAt(slot, index);
        const buttons = <ItemButtons list={slot} index={index} name={name} />;
        return kindOf(item.schema) === 'text' ? (
          <div key={index} className="field" data-path={formatPath(inner.path)}>
            <div className="with-buttons">
              <TypedInput
                aria-label={name}
                value={inner.value}
                read={String}
                onChange={(value) => writeTyped(inner, value)}
              />
              {buttons}
            </div>
            <ProblemNotes problems={inner.problems} label={name} />
          </div>
        ) : (
          <div key={index} className="item fields" role="group" aria-label={name}>
            <div className="caption">
              <strong className="grow">{name}</strong>
              {buttons}
            </div>
            <Item field={item} slot={inner} />
          </div>
        );
      })}
      <AddButton
        item={noun}
        disabled={items.length >= (field.schema.maxItems ?? Infinity)}
        onClick={() => write(slot, [...items, newValue(item, items.length)])}
      />
      <ProblemNotes problems={problemsBeside(slot, [...items.keys()])} label={label} />
    </div>
  );
}
