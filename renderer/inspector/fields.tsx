import type { ReactNode } from 'react';
import { valueAt } from '../../core/model/json-value.ts';
import { messages } from '../ui/messages.ts';
import { ChoicesField } from './controls/choices-field.tsx';
import { ColorField } from './controls/color-field.tsx';
import { Fold } from './controls/fold.tsx';
import { ProblemNotes } from './controls/labelled.tsx';
import { LinkField, NextField } from './controls/link-fields.tsx';
import { ListField } from './controls/list-field.tsx';
import { ParametersField } from './controls/parameters-field.tsx';
import {
  AreaField,
  PointFields,
  POINTS,
  ScreenField,
  startsPoint,
} from './controls/place-fields.tsx';
import { ChoiceField, FlagField, NumbersField, TypedField } from './controls/simple-fields.tsx';
import { MemberSelect, PartSwitch, TypeSelect } from './controls/switches.tsx';
import { TemplateField } from './controls/template-field.tsx';
import {
  except,
  fieldsOf,
  type FormField,
  innerFields,
  isIdle,
  isRare,
  kindOf,
  only,
  variantName,
  variantOf,
} from './format/fields.ts';
import { type FieldProps, isSet, itemsIn, problemsBeside, type Slot, slotAt } from './slot.ts';
import { labelOf } from './wording.ts';

// Draws any part of a task from its schema. A field with no control of its own gets that of its kind.

const text = messages({ more: ['More options', '更多选项'] });

const OWN_CONTROLS: Record<string, (props: FieldProps) => ReactNode> = {
  entry: LinkField,
  on_finding: LinkField,
  on_timeout: LinkField,
  skip_to: LinkField,
  next: NextField,
  checked_rgb: NumbersField,
  rgb: ColorField,
  roi: AreaField,
  rule_out: ChoicesField,
  screen: ScreenField,
  template: TemplateField,
  scales: TypedField,
};

/** Groups that exist for as long as one of their fields is set, and so need no switch. */
const ALWAYS_SHOWN = ['params', 'defaults', 'finding'];

interface FieldsProps {
  fields: FormField[];
  /** The object that has them. */
  slot: Slot;
}

/** The fields of one object, with those that are rarely used folded away. */
export function Fields({ fields, slot }: FieldsProps): ReactNode {
  const rare = fields.filter(isRare);
  const common = fields.filter((field) => !isRare(field));
  return (
    <>
      <FieldList fields={common} slot={slot} />
      {rare.length > 0 && <FoldedFields title={text.more} fields={rare} slot={slot} />}
    </>
  );
}

export function FoldedFields({
  title,
  className,
  fields,
  slot,
}: FieldsProps & { title: string; className?: string }): ReactNode {
  const slots = fields.map(({ key }) => slotAt(slot, key));
  return (
    <Fold
      title={title}
      className={className}
      count={slots.filter(({ value }) => value !== undefined).length}
      problems={slots.flatMap(({ problems }) => problems)}
    >
      <FieldList fields={fields} slot={slot} />
    </Fold>
  );
}

function FieldList({ fields, slot }: FieldsProps): ReactNode {
  return except(fields, Object.values(POINTS)).map((field) => {
    const { key } = field;
    if (startsPoint(key)) {
      return (
        <PointFields key={key} name={key} fields={only(fields, [key, POINTS[key]])} owner={slot} />
      );
    }
    if (key === 'box_index') {
      const members = itemsIn(slotAt(slot, 'all_of'));
      return <MemberSelect key={key} field={field} slot={slotAt(slot, key)} members={members} />;
    }
    return <AnyField key={key} field={field} slot={slotAt(slot, key)} />;
  });
}

export function AnyField(props: FieldProps): ReactNode {
  const { field } = props;
  const Own = OWN_CONTROLS[field.key];
  if (Own) return <Own {...props} />;

  switch (kindOf(field.schema)) {
    case 'text':
    case 'number':
    case 'tuple':
      return <TypedField {...props} />;
    case 'flag':
      return <FlagField {...props} />;
    case 'choice':
      return <ChoiceField {...props} />;
    case 'table':
      return <ParametersField {...props} />;
    case 'list':
      return <ListField {...props} Item={ObjectFields} />;
    case 'group':
    case 'variants': {
      const isShown = field.isRequired || ALWAYS_SHOWN.includes(field.key);
      return isShown ? <ObjectFields {...props} /> : <OptionalPart {...props} />;
    }
  }
}

function OptionalPart({ field, slot }: FieldProps): ReactNode {
  return (
    <>
      <PartSwitch field={field} slot={{ ...slot, problems: [] }} />
      {isSet(slot) && (
        <div className="item fields" role="group" aria-label={labelOf(field)}>
          <ObjectFields field={field} slot={slot} />
        </div>
      )}
    </>
  );
}

export function ObjectFields({ field, slot }: FieldProps): ReactNode {
  if (field.schema.oneOf) return <VariantFields field={field} slot={slot} />;
  const fields = innerFields(field);
  const isBareMessage = field.key === 'finding' && typeof slot.value === 'string';
  return (
    <>
      <Fields
        fields={fields}
        slot={isBareMessage ? { ...slot, value: { message: slot.value } } : slot}
      />
      <ProblemNotes problems={problemsBeside(slot, keysOf(fields))} />
    </>
  );
}

function VariantFields({ field, slot }: FieldProps): ReactNode {
  const variant = variantOf(field.schema, slot.value);
  const fields = (variant ? fieldsOf(variant, variantName(variant)) : [])
    .filter((each) => !isIdle(each) || isSet(slotAt(slot, each.key)))
    .map((each) => (valueAt(slot.value, ['target']) ? withoutPoint(each) : each));
  return (
    <>
      <TypeSelect
        field={field}
        slot={{ ...slot, problems: problemsBeside(slot, keysOf(fields)) }}
      />
      <Fields fields={fields} slot={slot} />
    </>
  );
}

/** A tap on what was recognised has no use for coordinates. */
function withoutPoint(field: FormField): FormField {
  if (field.owner !== 'click' || field.key !== 'params') return field;
  const { x: _x, y: _y, ...properties } = field.schema.properties ?? {};
  return { ...field, schema: { ...field.schema, properties } };
}

export function keysOf(fields: FormField[]): string[] {
  return fields.map(({ key }) => key);
}
