import { z } from 'zod';

export const CELL_POSITIONS = [
  'top_left',
  'top',
  'top_right',
  'left',
  'center',
  'right',
  'bottom_left',
  'bottom',
  'bottom_right',
] as const;
export type CellPosition = (typeof CELL_POSITIONS)[number];

const words = z.string().min(1).max(500);

/** All that is stated must hold. */
export const selectorSchema = z
  .strictObject({
    key: words.optional().describe('A semantic_key'),
    text: words.optional(),
    id: words.optional(),
    description: words.optional(),
    row: words.optional().describe('Narrows the others to the list row of this title'),
    index: z.int().optional().describe('Of the last description'),
    cell: z.int().optional().describe('Of screenshot_grid'),
    position: z.enum(CELL_POSITIONS).optional(),
  })
  .refine(({ key, text, id, description, row, index, cell, position }) => {
    const isByName = (key ?? text ?? id ?? description) !== undefined;
    const ways = [isByName, index !== undefined, cell !== undefined].filter(Boolean);
    return ways.length === 1 && (!row || isByName) && (!position || cell !== undefined);
  }, 'Give any of key, text, id and description; or an index; or a cell and its position');
export type Selector = z.infer<typeof selectorSchema>;

export const MOST_TYPED = 2000;

/** A game does not say which of its fields take a password. */
export const secretFlag = z.boolean().optional().describe('Keeps the text out of logs and tasks');

/** One flat shape, since a union would repeat the selector in what every agent is sent. */
export const stepFields = z.strictObject({
  action: z.enum(['tap', 'long_press', 'type', 'scroll', 'swipe', 'back', 'key', 'wait']),
  target: selectorSchema.optional(),
  text: z.string().min(1).max(MOST_TYPED).optional().describe('To type'),
  secret: secretFlag,
  direction: z
    .enum(['up', 'down', 'left', 'right'])
    .optional()
    .describe('scroll: where to see more. swipe: where the finger goes'),
  keycode: z.int().min(0).max(10_000).optional(),
  timeout_ms: z.int().min(0).max(60_000).optional().describe('For wait'),
});
export type Step = z.infer<typeof stepFields>;
export type Direction = NonNullable<Step['direction']>;

type StepField = Exclude<keyof Step, 'action'>;

const FIELDS: Record<Step['action'], { needs: StepField[]; may: StepField[] }> = {
  tap: { needs: ['target'], may: [] },
  long_press: { needs: ['target'], may: [] },
  type: { needs: ['text'], may: ['target', 'secret'] },
  scroll: { needs: [], may: ['direction', 'target'] },
  swipe: { needs: ['direction'], may: ['target'] },
  back: { needs: [], may: [] },
  key: { needs: ['keycode'], may: [] },
  wait: { needs: ['target'], may: ['timeout_ms'] },
};

/** What is wrong with a step whose fields are each right, if anything. */
export function faultOfStep({ action, ...fields }: Step): string | undefined {
  const { needs, may } = FIELDS[action];
  const missing = needs.find((field) => fields[field] === undefined);
  if (missing) return `${action} needs "${missing}"`;
  const taken: string[] = [...needs, ...may];
  const [stray] = Object.entries(fields).filter(
    ([field, value]) => value !== undefined && !taken.includes(field),
  );
  if (stray) return `${action} takes no "${stray[0]}"`;
  const isByPlace = (fields.target?.index ?? fields.target?.cell) !== undefined;
  return action === 'wait' && isByPlace ? 'wait needs a key, text, id or description' : undefined;
}
