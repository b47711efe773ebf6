import { z } from 'zod';
import type { Box, Size } from '../../model/geometry.ts';
import { isObject, type JsonObject } from '../../model/json-value.ts';
import { NOT_IMPORTED } from '../../model/task/not-imported.ts';
import { compilePattern } from '../../model/text-match.ts';
import { anyNumber, type Fields, flag, listOf, text, whole } from './fields.ts';

/** What converting a node needs to know about its pipeline. */
export interface Surroundings {
  screen: Size;
  defaults: JsonObject;
  /** The recognition of another node, which an And or an Or may name. */
  written(node: string): JsonObject | undefined;
  /** The templates that a file or a folder under `image/` becomes. */
  templatesFor(path: string, greenMask: boolean): string[];
  /** Is told of recognitions as they are made for a node, and throws once they are too many. */
  count(node: string, recognitions: number): void;
}

export interface Converted {
  recognition: JsonObject;
  roi: Box | undefined;
}

const ORDERS: Record<string, string> = {
  Horizontal: 'horizontal',
  Vertical: 'vertical',
  Score: 'score',
  Area: 'area',
};
const CCOEFF_NORMED = 5;
const RGB = 4;
const DEEPEST = 2;
const NEVER = { type: 'scene', expected: NOT_IMPORTED };

const texts = listOf(z.string());
const fractions = listOf(z.number().min(0).max(1));
const matchMethod = z.literal(CCOEFF_NORMED);
const orderName = z.enum(Object.keys(ORDERS));
const byte = z.number().min(0).max(255);
const levels = z.tuple([byte, byte, byte]);

export function convertRecognition(fields: Fields, around: Surroundings, depth = 0): Converted {
  const type = fields.take('recognition', text) ?? '';
  const roi = fields.takeBox('roi', around.screen);
  const inverse = fields.take('inverse', flag);
  const found = byType(type, fields, roi, around, depth);
  if (!found)
    fields.note('recognition', `${type} cannot be carried over, so this node never hits.`);
  // An Or's members have counted themselves. A folder's images, or a list of colours, have not.
  const choices = type === 'Or' ? undefined : found?.any_of;
  around.count(fields.node, Array.isArray(choices) ? choices.length : 1);
  const isNever = !found || (inverse && found.type === 'always');
  return { recognition: isNever ? NEVER : { ...found, ...(inverse && { inverse }) }, roi };
}

function byType(
  type: string,
  fields: Fields,
  roi: Box | undefined,
  around: Surroundings,
  depth: number,
): JsonObject | undefined {
  switch (type) {
    case 'DirectHit':
      return depth === 0 ? { type: 'always' } : undefined;
    case 'TemplateMatch':
      return templateMatch(fields, roi, around, depth);
    case 'FeatureMatch':
      return featureMatch(fields, roi, around, depth);
    case 'OCR':
      return ocr(fields, roi);
    case 'ColorMatch':
      return colorMatch(fields, roi, depth);
    case 'NeuralNetworkDetect':
      return detect(fields, roi, depth);
    case 'And':
    case 'Or':
      return combination(type, fields, around, depth);
    default:
      return undefined;
  }
}

function templateMatch(
  fields: Fields,
  roi: Box | undefined,
  around: Surroundings,
  depth: number,
): JsonObject | undefined {
  const thresholds = fields.take('threshold', fractions) ?? [0.7];
  fields.take('method', matchMethod);
  const choice = choiceOf(fields);
  const members = templatesOf(fields, around).map(({ template, at }) => {
    const threshold = thresholds[at] ?? thresholds[0];
    // MaaFramework takes a dimmed button too, and a pipeline may count on that.
    return { type: 'template', template, threshold, roi, match_color: false, ...choice };
  });
  return anyOf(members, fields, depth);
}

function featureMatch(
  fields: Fields,
  roi: Box | undefined,
  around: Surroundings,
  depth: number,
): JsonObject | undefined {
  const detector = fields.take('detector', text) ?? 'SIFT';
  if (detector !== 'ORB') fields.note('detector', `${detector} becomes ORB. Try it on the game.`);
  const min_matches = fields.take('count', z.int().min(1)) ?? 4;
  const ratio = fields.take('ratio', z.number().positive().max(1)) ?? 0.6;
  const members = templatesOf(fields, around).map(({ template }) => ({
    type: 'feature',
    template,
    min_matches,
    ratio,
    roi,
  }));
  return anyOf(members, fields, depth);
}

function templatesOf(fields: Fields, around: Surroundings): { template: string; at: number }[] {
  const greenMask = fields.take('green_mask', flag) ?? false;
  return (fields.take('template', texts) ?? []).flatMap((path, at) =>
    around.templatesFor(path, greenMask).map((template) => ({ template, at })),
  );
}

function ocr(fields: Fields, roi: Box | undefined): JsonObject | undefined {
  const patterns = (fields.take('expected', texts) ?? []).filter((pattern) => pattern.trim());
  const expected = patterns.join('|') || '.';
  try {
    compilePattern(expected);
  } catch {
    fields.note('expected', `"${expected}" is no JavaScript pattern. Write it again by hand.`);
    return undefined;
  }
  return { type: 'ocr', expected, match: 'regex', roi, ...choiceOf(fields) };
}

function colorMatch(fields: Fields, roi: Box | undefined, depth: number): JsonObject | undefined {
  if ((fields.take('method', anyNumber) ?? RGB) !== RGB) return undefined;
  const [lowers = [], uppers = []] = ['lower', 'upper'].map((key) =>
    fields.take(key, listOf(levels)),
  );
  const min_pixels = fields.take('count', z.int().min(1)) ?? 1;
  if (!fields.take('connected', flag) && min_pixels > 1) {
    fields.note('count', 'Only pixels that touch are counted together.');
  }
  const choice = choiceOf(fields);
  const members = lowers.map((lower, at) => {
    const halves = lower.map((level, channel) => ((uppers[at]?.[channel] ?? level) - level) / 2);
    const tolerance = Math.ceil(Math.max(0, ...halves));
    if (tolerance - Math.min(...halves) > 1)
      fields.note('lower', `Every channel gets the widest tolerance, ${tolerance}.`);
    const rgb = lower.map((level, channel) => Math.round(level + (halves[channel] ?? 0)));
    return { type: 'color', rgb, tolerance, min_pixels, roi, ...choice };
  });
  return anyOf(members, fields, depth);
}

function detect(fields: Fields, roi: Box | undefined, depth: number): JsonObject | undefined {
  const file = fields.take('model', text) ?? '';
  fields.note('model', `Copy model/detect/${file} to the project's model folder.`);
  const model = file.replace(/^.*[\\/]|\.onnx$/g, '') || undefined;
  const labels = fields.take('labels', texts) ?? [];
  const confs = fields.take('threshold', fractions) ?? [0.3];
  const ids = fields.take('expected', listOf(z.int())) ?? [];
  const common = { type: 'yolo', model, roi, ...choiceOf(fields) };
  const members = ids.map((id, at) => ({
    ...common,
    label: labels[id] ?? `class_${id}`,
    conf: confs[at] ?? confs[0],
  }));
  return ids.length > 0 ? anyOf(members, fields, depth) : { ...common, conf: confs[0] };
}

function combination(
  type: 'And' | 'Or',
  fields: Fields,
  around: Surroundings,
  depth: number,
): JsonObject | undefined {
  const key = type === 'And' ? 'all_of' : 'any_of';
  const items = fields.take(key, z.array(z.unknown()).min(1));
  if (!items || depth >= DEEPEST) return undefined;
  const members = items.map((item) => {
    const written = typeof item === 'string' ? around.written(item) : item;
    const member = fields.member(isObject(written) ? written : {}, around.defaults);
    const { recognition } = convertRecognition(member, around, depth + 1);
    // A node that is named has an action and links too, which its own conversion reads.
    if (typeof item !== 'string') member.finish();
    return recognition;
  });
  const box_index =
    type === 'And'
      ? fields.take(
          'box_index',
          z
            .int()
            .min(0)
            .max(items.length - 1),
        )
      : undefined;
  return { type: type.toLowerCase(), [key]: members, box_index };
}

function anyOf(members: JsonObject[], fields: Fields, depth: number): JsonObject | undefined {
  if (members.length <= 1) return members[0];
  if (depth >= DEEPEST) {
    fields.note('recognition', 'It nests too deeply, so only its first choice is kept.');
    return members[0];
  }
  fields.note(
    'order_by',
    `The first of its ${members.length} choices that matches wins, wherever the others show.`,
  );
  return { type: 'or', any_of: members };
}

function choiceOf(fields: Fields): JsonObject {
  const order = fields.take('order_by', orderName) ?? 'Horizontal';
  return { order_by: ORDERS[order], index: fields.take('index', whole) };
}
