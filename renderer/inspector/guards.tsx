import { type ReactNode, useEffect, useRef } from 'react';
import { sameJson, valueAt } from '../../core/model/json-value.ts';
import type { JsonPath } from '../../core/model/problem.ts';
import { focusAnchor } from '../state/editing.ts';
import { useEditor } from '../state/editor.ts';
import { Fold } from './controls/fold.tsx';
import { AddButton, ItemButtons } from './controls/item-buttons.tsx';
import { ProblemNotes } from './controls/labelled.tsx';
import { AnyField, keysOf } from './fields.tsx';
import { innerFields, itemOf } from './format/fields.ts';
import { newValue } from './format/new-values.ts';
import { showTyped } from './format/typed-values.ts';
import { Score } from './score.tsx';
import { Section } from './section.tsx';
import { type FieldProps, isSet, itemsIn, problemsBeside, slotAt, write } from './slot.ts';
import { choiceLabel, hintOf, itemLabelOf, labelOf } from './wording.ts';

/** The task's watchdogs or its popups, each as a form that folds. */
export function Guards({ field, slot }: FieldProps): ReactNode {
  const items = itemsIn(slot);
  const item = itemOf(field);
  const noun = itemLabelOf(field.key);
  const show = (index: number | undefined): void =>
    focusAnchor(index === undefined ? null : mainAnchor([...slot.path, index]));
  const add = (): void => {
    write(slot, [...items, newValue(item)]);
    show(items.length);
  };
  return (
    <Section title={labelOf(field)}>
      {items.length === 0 && <p className="hint">{hintOf(field)}</p>}
      {items.map((_, index) => (
        <Guard key={index} field={item} slot={slotAt(slot, index)}>
          <div className="caption">
            <strong className="grow">{`${noun} ${index + 1}`}</strong>
            <ItemButtons list={slot} index={index} name={`${noun} ${index + 1}`} onMoved={show} />
          </div>
        </Guard>
      ))}
      <AddButton item={noun} onClick={add} />
      <ProblemNotes problems={problemsBeside(slot, [...items.keys()])} />
    </Section>
  );
}

function mainAnchor(guard: JsonPath): JsonPath {
  return guard[0] === 'popups' ? [...guard, 'recognition'] : guard;
}

function Guard({ field, slot, children }: FieldProps & { children: ReactNode }): ReactNode {
  const isFocused = useEditor(({ focus }) => sameJson(focus?.slice(0, 2), slot.path));
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // Scrolling a form that is being clicked would move the control from under the pointer.
    const isInUse = element.current?.querySelector('.fields:focus-within');
    if (isFocused && !isInUse) element.current?.scrollIntoView({ block: 'start' });
  }, [isFocused]);

  const main = mainAnchor(slot.path);
  const hasLostAnchor = useEditor(
    ({ focus }) => isFocused && focus?.[2] === 'confirm' && !valueAt(slot.value, ['confirm']),
  );
  useEffect(() => {
    if (hasLostAnchor) focusAnchor(main);
  });

  const popupFields = innerFields(field);
  return (
    <div ref={element} className="guard" data-focused={isFocused || undefined}>
      <Fold
        title={titleOf(slot.value)}
        problems={slot.problems}
        isWanted={isFocused}
        onOpen={() => focusAnchor(main)}
      >
        {children}
        <Score isFocused={isFocused} />
        {field.key === 'watchdogs' ? (
          <Watched anchor={main}>
            <AnyField field={field} slot={slot} />
          </Watched>
        ) : (
          <>
            {popupFields.map((each) => {
              const inner = slotAt(slot, each.key);
              const isAnchor = ['recognition', 'confirm'].includes(each.key) && isSet(inner);
              return (
                <Watched key={each.key} anchor={isAnchor ? inner.path : main}>
                  <AnyField field={each} slot={inner} />
                </Watched>
              );
            })}
            <ProblemNotes problems={problemsBeside(slot, keysOf(popupFields))} />
          </>
        )}
      </Fold>
    </div>
  );
}

interface WatchedProps {
  anchor: JsonPath;
  children: ReactNode;
}

/** Working in these fields puts their recognition on the mirror. */
function Watched({ anchor, children }: WatchedProps): ReactNode {
  const isFocused = useEditor(({ focus }) => sameJson(focus, anchor));
  return (
    <div className="fields" onFocus={() => !isFocused && focusAnchor(anchor)}>
      {children}
    </div>
  );
}

function titleOf(guard: unknown): string {
  const anchor = valueAt(guard, ['recognition']) ?? guard;
  const title =
    valueAt(guard, ['name']) ??
    valueAt(guard, ['message']) ??
    valueAt(anchor, ['expected']) ??
    valueAt(anchor, ['template']);
  return showTyped(title) || choiceLabel(showTyped(valueAt(anchor, ['type']))) || '?';
}
