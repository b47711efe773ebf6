import { z } from 'zod';
import { boxSchema } from './sighting.ts';

/** Why an anchor may let a run down. */
const warningSchema = z.discriminatedUnion('code', [
  /** It matches several times inside its ROI, so a run may take the wrong one. */
  z.object({ code: z.literal('ambiguous'), count: z.number() }),
  /** It matches elsewhere on the screen too. Only its ROI tells them apart. */
  z.object({ code: z.literal('repeated'), count: z.number() }),
  /** The crop is nearly one colour. It cannot be a template. */
  z.object({ code: z.literal('flat') }),
  /** It did not match a moment earlier. */
  z.object({ code: z.literal('moving') }),
  /** The text is doubtful, or is a number that may change. */
  z.object({ code: z.literal('unsure') }),
  /** The text could be read before the last step too, while it was greyed or covered. */
  z.object({ code: z.literal('early') }),
]);
export type AnchorWarning = z.infer<typeof warningSchema>;

const found = {
  /** Where it is on the picture, in device pixels. */
  bbox: boxSchema,
  warnings: z.array(warningSchema),
};

/** An `roi` is in the task's coordinates, and a `png` at the task's scale. */
const anchorOptionSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('ui_text'), text: z.string(), ...found }),
  z.object({ kind: z.literal('ocr'), text: z.string(), roi: boxSchema, ...found }),
  z.object({
    kind: z.literal('template'),
    png: z.instanceof(Uint8Array),
    roi: boxSchema,
    ...found,
  }),
]);
export type AnchorOption = z.infer<typeof anchorOptionSchema>;

export const proposalSchema = z.object({
  /** The words on or beside the thing, to name it by. Null where there are none. */
  label: z.string().nullable(),
  /** The sturdiest first. */
  options: z.array(anchorOptionSchema),
});
export type Proposal = z.infer<typeof proposalSchema>;

export function hasWarning(option: AnchorOption, ...codes: AnchorWarning['code'][]): boolean {
  return option.warnings.some(({ code }) => codes.includes(code));
}

/** Whether a run can be trusted to find the very thing that was picked. */
export function isSound(option: AnchorOption): boolean {
  return option.warnings.every(({ code }) => code === 'repeated');
}

/** The recognition of a text anchor, as a task file has it. */
export function textRecognition(option: Exclude<AnchorOption, { kind: 'template' }>): {
  type: 'ui_text' | 'ocr';
  expected: string;
  match: 'exact';
  roi?: z.infer<typeof boxSchema>;
} {
  const recognition = { type: option.kind, expected: option.text, match: 'exact' } as const;
  return option.kind === 'ocr' ? { ...recognition, roi: option.roi } : recognition;
}
