import {
  areaOf,
  type Box,
  centerOf,
  contains,
  distance,
  grow,
  intersect,
  sizeOf,
} from '../model/geometry.ts';
import { type AnchorOption, isSound, textRecognition } from '../model/proposal.ts';
import { normalizeText } from '../model/text-match.ts';
import { changeRatio } from '../vision/frame.ts';
import type { TextLine } from '../vision/ocr/page.ts';
import { countOf, repeatWarnings, type Scene, type Target } from './scene.ts';

type OcrOption = Extract<AnchorOption, { kind: 'ocr' }>;

const CONFIDENT = 0.85;
const INSIDE_SHARE = 0.6;
const RESTYLED_RATIO = 0.2;
const LANDMARKS_TRIED = 3;

/** The line that was clicked, or the most prominent one inside the box. */
export function pickedLine(lines: TextLine[], target: Target): TextLine | undefined {
  if ('point' in target) {
    const reach = (bbox: Box): Box => grow(bbox, Math.round(heightOf(bbox) / 4));
    const under = lines.filter(({ bbox }) => contains(reach(bbox), target.point));
    const away = ({ bbox }: TextLine): number => distance(centerOf(bbox), target.point);
    return under.sort((a, b) => away(a) - away(b))[0];
  }
  const inside = lines.filter(
    ({ bbox }) => areaOf(intersect(bbox, target.box)) >= areaOf(bbox) * INSIDE_SHARE,
  );
  return inside.sort((a, b) => Number(isWording(b)) - Number(isWording(a)) || tallerFirst(a, b))[0];
}

/** Whether a line is surely words. OCR reads icons as single letters, and numbers change. */
export function isWording({ text, confidence }: TextLine): boolean {
  return confidence >= CONFIDENT && (text.match(/\p{L}/gu)?.length ?? 0) >= 2;
}

/** Undefined where the ROI, read on its own as a run reads it, does not give the same text. */
export async function textAnchor(scene: Scene, line: TextLine): Promise<OcrOption | undefined> {
  const { text, bbox } = line;
  const option: OcrOption = { kind: 'ocr', text, bbox, roi: scene.roiAround(bbox), warnings: [] };
  const inRoi = await scene.recognize(textRecognition(option));
  if (!inRoi.hit) return undefined;
  // The two readings differ at most in spaces, which OCR drops more often than it adds.
  if (inRoi.hit.text.length > text.length) option.text = inRoi.hit.text;

  const wanted = normalizeText(text);
  const twins = (await scene.lines()).filter((other) => normalizeText(other.text) === wanted);
  option.warnings = repeatWarnings(countOf(inRoi), twins.length);
  if (!isWording(line)) option.warnings.push({ code: 'unsure' });
  if (await wasReadableEarly(scene, option)) option.warnings.push({ code: 'early' });
  return option;
}

/** Text that tells this screen from others, for a step that touches nothing in particular. */
export async function landmarkAnchor(scene: Scene, avoid?: Box): Promise<OcrOption | undefined> {
  const candidates = (await scene.lines())
    .filter((line) => isWording(line) && !/\p{Nd}/u.test(line.text))
    .filter(({ bbox }) => !avoid || areaOf(intersect(bbox, avoid)) === 0)
    .sort(tallerFirst);
  for (const line of candidates.slice(0, LANDMARKS_TRIED)) {
    const option = await textAnchor(scene, line);
    if (option && isSound(option)) return option;
  }
  return undefined;
}

/** OCR reads a greyed button as well as a live one, so a run would tap it too soon. */
async function wasReadableEarly(scene: Scene, option: OcrOption): Promise<boolean> {
  const { previous } = scene.sources;
  if (!previous || changeRatio(previous, scene.frame, option.bbox) < RESTYLED_RATIO) return false;
  return (await scene.recognize(textRecognition(option), { frame: previous })).hit !== null;
}

function heightOf(box: Box): number {
  return sizeOf(box).height;
}

function tallerFirst(a: TextLine, b: TextLine): number {
  return heightOf(b.bbox) - heightOf(a.bbox);
}
