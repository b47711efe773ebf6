import { messages } from '../ui/messages.ts';
import type { FormField } from './format/fields.ts';
import {
  CHOICE_LABELS,
  entryFor,
  FIELD_HINTS,
  FIELD_LABELS,
  FIELD_PLACEHOLDERS,
  ITEM_LABELS,
} from './format/labels.ts';
import { showTyped } from './format/typed-values.ts';

const labels = messages(FIELD_LABELS);
const hints = messages(FIELD_HINTS);
const placeholders = messages(FIELD_PLACEHOLDERS);
const items = messages(ITEM_LABELS);
const choices = messages(CHOICE_LABELS);

export function labelOf(field: FormField): string {
  return labels[entryFor(FIELD_LABELS, field)] ?? field.key;
}

export function hintOf(field: FormField): string | undefined {
  return hints[entryFor(FIELD_HINTS, field)];
}

/** What holds while the field is empty. */
export function placeholderOf(field: FormField): string {
  return placeholders[entryFor(FIELD_PLACEHOLDERS, field)] ?? showTyped(field.schema.default);
}

export function itemLabelOf(list: string): string {
  return items[list] ?? list;
}

export function choiceLabel(value: string): string {
  return Object.hasOwn(choices, value) ? String(choices[value]) : value;
}
