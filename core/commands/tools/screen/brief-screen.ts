import { z } from 'zod';
import { recalledScreenSchema, type RecalledScreen } from '../../../model/memory.ts';

/** An agent pays for every word that it is sent. */
export const USUAL_CONTROLS = 80;
const LONGEST_TEXT = 100;

const briefControlSchema = recalledScreenSchema.shape.controls.element.partial({
  enabled: true,
  actions: true,
});

export const briefScreenSchema = recalledScreenSchema.omit({ landmarks: true }).extend({
  coverage: recalledScreenSchema.shape.coverage.extend({ named_percent: z.int() }),
  controls: z.array(briefControlSchema),
});
export type BriefScreen = z.infer<typeof briefScreenSchema>;

/** One page of a screen's controls, with long texts cut, and without what goes without saying. */
export function briefScreen(
  { landmarks: _landmarks, controls, coverage, notes, title, ...screen }: RecalledScreen,
  { offset = 0, limit = USUAL_CONTROLS } = {},
): BriefScreen {
  const end = offset + limit;
  const more = `${controls.length - end} more controls follow. ui_describe has them at offset ${end}.`;
  const { named, actionable } = coverage;
  return {
    ...screen,
    title: title && cut(title),
    coverage: { ...coverage, named_percent: Math.floor((100 * named) / (actionable || 1)) },
    notes: end < controls.length ? [...notes, more] : notes,
    controls: controls.slice(offset, end).map(briefControl),
  };
}

function briefControl(
  control: RecalledScreen['controls'][number],
): BriefScreen['controls'][number] {
  const { label, actions, enabled, id, semantic_key, description, value, detail, row } = control;
  return {
    ...control,
    label: cut(label),
    actions: actions.length > 0 ? actions : undefined,
    enabled: enabled ? undefined : false,
    id: id === semantic_key ? undefined : id,
    description: description && cut(description),
    value: value && cut(value),
    detail: detail && cut(detail),
    row: row && cut(row),
  };
}

/** A selector takes a text that ends in "…" as the start of one. */
export function cut(text: string): string {
  const letters = Array.from(text.slice(0, 2 * LONGEST_TEXT + 2));
  return letters.length > LONGEST_TEXT ? `${letters.slice(0, LONGEST_TEXT).join('')}…` : text;
}
