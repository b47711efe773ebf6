import { z } from 'zod';
import { LIMITS } from '../../base/limits.ts';
import {
  box,
  colorLevel,
  forbidden,
  fraction,
  language,
  nonEmpty,
  numeric,
  unknownType,
} from '../fields.ts';
import { severitySchema } from '../finding.ts';
import { ORDERS } from '../instances.ts';
import { showValue, valueAt } from '../json-value.ts';
import type { JsonPath } from '../problem.ts';
import { ALL_WORDS_SCORE } from '../query-score.ts';
import { MATCH_MODES } from '../text-match.ts';

const MAX_SCALES = 32;

const textFields = {
  expected: z.string().max(LIMITS.expectedCharacters).regex(/\S/, 'must not be empty.'),
  threshold: fraction.default(0.65),
  match: z.enum(MATCH_MODES).optional(),
};
const roi = box.optional();
// These have defaults for forms to show, and stay absent from what is parsed.
const inverse = z.boolean().optional().meta({ default: false });
const choiceFields = {
  order_by: z.enum(ORDERS).optional().meta({ default: 'score' }),
  index: numeric(z.int()).optional().meta({ default: 0 }),
};

export const OCR_ENGINES = ['ppocr', 'tesseract'] as const;

const always = z.strictObject({
  type: z.literal('always'),
  roi,
  inverse: forbidden('cannot be used with "always": it would never hit.'),
});

const uiText = z.strictObject({
  type: z.literal('ui_text'),
  ...textFields,
  roi,
  ...choiceFields,
  inverse,
});

const ocr = z.strictObject({
  type: z.literal('ocr'),
  ...textFields,
  roi,
  engine: z.enum(OCR_ENGINES).optional().meta({ default: 'ppocr' }),
  lang: language.optional(),
  ...choiceFields,
  inverse,
});

const text = z.strictObject({
  type: z.literal('text'),
  ...textFields,
  enabled: z.boolean().optional().meta({ default: false }),
  roi,
  inverse,
});

const row = z.strictObject({
  type: z.literal('row'),
  expected: textFields.expected,
  threshold: fraction.default(ALL_WORDS_SCORE),
  menu: z.boolean().optional().meta({ default: false }),
  roi,
  inverse,
});

const template = z.strictObject({
  type: z.literal('template'),
  template: nonEmpty,
  threshold: fraction.default(0.8),
  roi,
  scales: z
    .array(numeric(z.number().positive().max(20)))
    .min(1)
    .max(MAX_SCALES)
    .default([1]),
  grayscale: z.boolean().default(false),
  match_color: z.boolean().default(true),
  ...choiceFields,
  inverse,
});

const feature = z.strictObject({
  type: z.literal('feature'),
  template: nonEmpty,
  min_matches: numeric(z.int().min(1)).default(4),
  ratio: numeric(z.number().positive().max(1)).default(0.75),
  roi,
  inverse,
});

const yolo = z.strictObject({
  type: z.literal('yolo'),
  label: nonEmpty.optional(),
  model: nonEmpty.optional(),
  conf: fraction.optional(),
  roi,
  ...choiceFields,
  inverse,
});

const color = z.strictObject({
  type: z.literal('color'),
  rgb: z.tuple([colorLevel, colorLevel, colorLevel], {
    error: ({ input }) => `must be [red, green, blue], each 0 to 255, not ${showValue(input)}.`,
  }),
  tolerance: colorLevel.default(24),
  min_pixels: numeric(z.int().min(1)).default(50),
  roi,
  ...choiceFields,
  inverse,
});

const scene = z.strictObject({
  type: z.literal('scene'),
  expected: nonEmpty,
  min_conf: fraction.optional(),
  roi,
  inverse,
});

const blankScreen = z.strictObject({
  type: z.literal('blank_screen'),
  threshold: numeric(z.number().min(0).max(255)).default(8),
  roi,
  inverse,
});

const LEAVES = [
  uiText,
  ocr,
  text,
  row,
  template,
  feature,
  yolo,
  color,
  scene,
  blankScreen,
] as const;

export type Leaf = z.infer<(typeof LEAVES)[number] | typeof always>;
export type LeafOf<Type extends Leaf['type']> = Extract<Leaf, { type: Type }>;
export type Combination =
  | { type: 'and'; all_of: Recognition[]; box_index: number; inverse?: boolean }
  | { type: 'or'; any_of: Recognition[]; inverse?: boolean };
export type Recognition = Leaf | Combination;

type Variant = z.ZodObject<{ type: z.ZodLiteral<string> }>;

function combinationsOf(member: z.ZodType<Recognition>): Variant[] {
  const members = z.array(member).min(1);
  return [
    z.strictObject({
      type: z.literal('and'),
      all_of: members,
      box_index: z.int().min(0).default(0),
      inverse,
    }),
    z.strictObject({
      type: z.literal('or'),
      any_of: members,
      box_index: forbidden('belongs to "and". An "or" gives the first member that hits.'),
      inverse,
    }),
  ];
}

const NOT_ALLOWED: Record<string, string> = {
  always: 'cannot be "always" here: it must recognise something.',
  and: 'nests too deeply: "and" and "or" go two levels at most.',
  or: 'nests too deeply: "and" and "or" go two levels at most.',
};

function oneOf<Value = Recognition>(variants: Variant[]): z.ZodType<Value> {
  const types = variants.map((variant) => variant.shape.type.value);
  const union = z.discriminatedUnion('type', variants as [Variant, ...Variant[]], {
    error: (issue) => {
      const type = valueAt(issue.input, ['type']);
      const isDisallowed = typeof type === 'string' && Object.hasOwn(NOT_ALLOWED, type);
      return isDisallowed ? NOT_ALLOWED[type] : unknownType(issue, types);
    },
  });
  // The variants are gathered at run time, so their union's type is stated rather than inferred.
  return union as unknown as z.ZodType<Value>;
}

const innerVariants = [...LEAVES, ...combinationsOf(oneOf([...LEAVES]))];
const outerVariants = [...LEAVES, ...combinationsOf(oneOf(innerVariants))];

/** Any recognition but `always`. */
export const anchorSchema = oneOf(outerVariants);
export const recognitionSchema = oneOf([always, ...outerVariants]);

/** Any recognition but `always`, or one more kind of thing. */
export function anchorOr<Value>(other: Variant): z.ZodType<Value> {
  return oneOf<Value>([other, ...outerVariants]);
}

/** Any recognition, with more fields beside its own. */
export function recognitionWith<Value>(fields: z.ZodRawShape): z.ZodType<Value> {
  const variants: Variant[] = [always, ...outerVariants];
  return oneOf<Value>(variants.map((variant) => variant.extend({ ...fields, ...variant.shape })));
}

const watchdogFields = z.object({
  severity: severitySchema.default('error'),
  message: nonEmpty.optional(),
  skip_to: nonEmpty.optional(),
  fail_task: z.boolean().default(false),
});

/** Something that must not appear. */
export type Watchdog = Recognition & z.infer<typeof watchdogFields>;
export const watchdogSchema = oneOf<Watchdog>(
  outerVariants.map((variant) => variant.extend(watchdogFields.shape)),
);

export function isCombination(recognition: Recognition): recognition is Combination {
  return recognition.type === 'and' || recognition.type === 'or';
}

/** The recognition and all that it combines, each with its path. */
export function partsOf(
  recognition: Recognition,
  path: JsonPath = [],
): { part: Recognition; path: JsonPath }[] {
  if (!isCombination(recognition)) return [{ part: recognition, path }];
  const inner = membersOf(recognition, path).flatMap((member) => partsOf(member.part, member.path));
  return [{ part: recognition, path }, ...inner];
}

export function membersOf(
  combination: Combination,
  path: JsonPath,
): { part: Recognition; path: JsonPath }[] {
  const [key, members] =
    combination.type === 'and' ? ['all_of', combination.all_of] : ['any_of', combination.any_of];
  return members.map((part, index) => ({ part, path: [...path, key, index] }));
}

export function leavesOf(recognition: Recognition): Leaf[] {
  return partsOf(recognition).flatMap(({ part }) => (isCombination(part) ? [] : [part]));
}

/** Whether the recognition looks only inside its `roi`. */
export function usesRoi(leaf: Leaf): boolean {
  return ['ocr', 'template', 'feature', 'yolo', 'color'].includes(leaf.type);
}

export function hexOf(rgb: number[]): string {
  return `#${rgb.map((each) => each.toString(16).padStart(2, '0')).join('')}`;
}

export function describeRecognition(recognition: Recognition): string {
  const sought = describeSought(recognition);
  if (!recognition.inverse) return sought;
  return isCombination(recognition) ? `not (${sought})` : `no ${sought.replace(/^(a|any) /, '')}`;
}

/** What is looked for, whether it is wanted or not. */
export function describeSought(recognition: Recognition): string {
  switch (recognition.type) {
    case 'always':
      return 'anything';
    case 'ui_text':
    case 'ocr':
    case 'text':
      return `text "${recognition.expected}"`;
    case 'row':
      return `${recognition.menu ? 'menu of the ' : ''}row "${recognition.expected}"`;
    case 'template':
    case 'feature':
      return `template "${recognition.template}"`;
    case 'yolo':
      return recognition.label ? `object "${recognition.label}"` : 'any object';
    case 'color':
      return `colour ${hexOf(recognition.rgb)}`;
    case 'scene':
      return `scene "${recognition.expected}"`;
    case 'blank_screen':
      return 'a blank screen';
    case 'and':
      return recognition.all_of.map(describeRecognition).join(' and ');
    case 'or':
      return recognition.any_of.map(describeRecognition).join(' or ');
  }
}
