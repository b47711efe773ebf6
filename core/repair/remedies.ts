import type { Scene } from '../agent/scene.ts';
import type { Clue } from '../engine/diagnosis/examine.ts';
import { faultsIn } from '../engine/sweep/text-faults.ts';
import type { UiTree } from '../hierarchy/ui-tree.ts';
import { areaOf, type Box, encloses, formatBox, overlap, union } from '../model/geometry.ts';
import type { JsonObject } from '../model/json-value.ts';
import type { RepairKind } from '../model/repair.ts';
import type { Leaf, LeafOf } from '../model/task/recognition.ts';
import { numbersAgree } from '../model/text-match.ts';
import type { Label } from '../model/text-sighting.ts';
import type { Crop } from '../vision/crop.ts';
import { flawOf } from '../vision/template/template-image.ts';

/** An edit that might mend a miss. It has not been tried yet. */
export interface Remedy {
  kind: RepairKind;
  summary: string;
  /** Fields to set on the part of the recognition that is at fault. */
  fields: JsonObject;
  /** They go into a copy of that part, and either may match. */
  keepsOld?: true;
  /** A new template for it, and a new `screen` for the task. */
  template?: Crop;
  screen?: [number, number];
  doubts?: string[];
}

export interface Evidence {
  clue: Clue & { part: Leaf };
  /** The screen of the miss. */
  scene: Scene;
  tree: UiTree | undefined;
  /** Where the thing was, when this same screen last passed. */
  formerly: Box | undefined;
  /** The step has passed before, but only on screens unlike this one. */
  isStrange: boolean;
  hasPassed: boolean;
  /** The step only looks, so its anchor is what it tests. */
  isCheck: boolean;
}

/** A threshold this low takes look-alikes. */
const LOWEST_THRESHOLD = 0.7;
/** What a lowered threshold leaves below the score. */
const HEADROOM = 0.06;
const SAME_PLACE_OVERLAP = 0.15;
const ANY_SCRIPT = { rule_out: [], ignore: [] };
const FAINT_LIKENESS = 0.4;

/** The likeliest first. */
export async function remediesFor(evidence: Evidence): Promise<Remedy[]> {
  const { isStrange, isCheck, hasPassed, clue } = evidence;
  const isOtherThing = !clue.strayed;
  const doubts = [
    isStrange &&
      'This screen is unlike those where the step passed, so the game may have gone wrong.',
    isOtherThing &&
      isCheck &&
      'This step only checks the screen. What differs may be the very bug that it is there to catch.',
    isOtherThing &&
      !hasPassed &&
      'No past run has passed this step, so check that this is the right screen.',
  ].filter((doubt) => doubt !== false);
  const remedies = await byCause(evidence);
  return remedies.map((remedy) => ({ ...remedy, doubts: [...doubts, ...(remedy.doubts ?? [])] }));
}

async function byCause(evidence: Evidence): Promise<Remedy[]> {
  const { cause, part, strayed, factor } = evidence.clue;
  if (cause === 'other_resolution')
    return factor && strayed?.bbox ? forSize(evidence, factor, strayed.bbox) : [];
  if (cause === 'outside_roi')
    return strayed?.bbox ? forPlace(part, evidence.scene.roiAround(strayed.bbox)) : [];
  switch (part.type) {
    case 'ocr':
    case 'text':
    case 'ui_text':
      return forText(part, evidence);
    case 'template':
    case 'feature':
      return forPicture(part, evidence);
    default:
      return [];
  }
}

function forPlace({ roi: old }: Leaf, roi: Box): Remedy[] {
  const both = union(old ?? roi, roi);
  return [
    {
      kind: 'widen_roi',
      summary: `Widen the ROI to ${formatBox(both)}, which holds both places`,
      fields: { roi: both },
    },
    { kind: 'move_roi', summary: `Move the ROI to ${formatBox(roi)}`, fields: { roi } },
  ];
}

function forSize({ clue: { part }, scene }: Evidence, factor: number, box: Box): Remedy[] {
  const remedies: Remedy[] = [];
  if (!scene.sources.screen) {
    const { width, height } = scene.frame.size;
    const screen: [number, number] = [Math.round(width / factor), Math.round(height / factor)];
    const summary = `Set the task's screen to ${screen.join('×')}, which scales every step`;
    remedies.push({
      kind: 'set_screen',
      summary,
      fields: {},
      screen,
      doubts: ['Only this step has been tried with it. Retest the task afterwards.'],
    });
  }
  if (part.type === 'template') {
    const scale = Math.round(factor * 1000) / 1000;
    const fields = { scales: [...part.scales, scale], ...roiHolding(box, part, scene) };
    remedies.push({
      kind: 'add_scale',
      summary: `Also look for it ${scale} times as large`,
      fields,
    });
  }
  return remedies;
}

async function forText(
  leaf: LeafOf<'ocr' | 'text' | 'ui_text'>,
  evidence: Evidence,
): Promise<Remedy[]> {
  const { clue, scene, formerly } = evidence;
  const place = formerly ?? (clue.cause === 'text_differs' ? clue.nearest?.bbox : undefined);
  const label = place && (await labelAt(place, leaf, evidence));
  // "null" or a raw key is a bug. In a task with parameters, "${" would be filled in.
  if (!label || faultsIn({ text: label.text }, ANY_SCRIPT).length > 0 || label.text.includes('${'))
    return [];

  const { text } = label;
  const fields = {
    expected: text,
    ...(leaf.match === 'regex' && { match: 'exact' }),
    ...(leaf.type === 'ocr' && roiHolding(label.bbox, leaf, scene)),
  };
  const isCount = leaf.match !== 'regex' && !numbersAgree(leaf.expected, text);
  const doubts = isCount ? ['A number differs, which is more often a bug than a redesign.'] : [];
  return [
    {
      kind: 'accept_text',
      summary: `Accept "${text}" as well as "${leaf.expected}"`,
      fields,
      keepsOld: true,
      doubts,
    },
    {
      kind: 'replace_text',
      summary: `Expect "${text}" instead of "${leaf.expected}"`,
      fields,
      doubts,
    },
  ];
}

/** From the whole screen, since the ROI may cut a longer text short. */
async function labelAt(
  place: Box,
  leaf: Leaf,
  { scene, tree }: Evidence,
): Promise<Label | undefined> {
  const controls = (leaf.type === 'ocr' ? [] : (tree?.nodes ?? []))
    .map(({ text, description, bounds }) => ({ text: text || description, bbox: bounds }))
    .filter(({ text, bbox }) => text && areaOf(bbox) > 0);
  const labels: Label[] =
    controls.length > 0 || leaf.type === 'ui_text' ? controls : await scene.lines();
  return labels
    .filter(({ bbox }) => overlap(bbox, place) >= SAME_PLACE_OVERLAP)
    .sort((a, b) => overlap(b.bbox, place) - overlap(a.bbox, place))[0];
}

async function forPicture(
  leaf: LeafOf<'template' | 'feature'>,
  { clue, scene, formerly }: Evidence,
): Promise<Remedy[]> {
  const { score = 0, bbox } = clue.nearest ?? {};
  const place = formerly ?? (clue.cause === 'below_threshold' ? bbox : undefined);
  const template = place && (await scene.crop(place));
  const remedies: Remedy[] = [];
  if (place && template && !flawOf(template.picture)) {
    const isFaint = leaf.type === 'template' && bbox && score < FAINT_LIKENESS;
    const doubts = [
      !formerly && 'The place is a guess. Check the picture.',
      isFaint && 'It looks nothing like the old template. Check that the thing has not just gone.',
    ].filter((doubt) => typeof doubt === 'string');
    const cut = { fields: {}, template, doubts };
    remedies.push(
      {
        ...cut,
        kind: 'add_template',
        summary: `Accept its new look as well as "${leaf.template}"`,
        keepsOld: true,
      },
      { ...cut, kind: 'replace_template', summary: `Recapture it, in place of "${leaf.template}"` },
    );
  }

  const threshold = Math.floor((score - HEADROOM) * 100) / 100;
  const isInPlace = bbox && (!formerly || overlap(bbox, formerly) > 0.5);
  if (leaf.type === 'template' && isInPlace && threshold >= LOWEST_THRESHOLD) {
    const summary = `Lower its threshold from ${leaf.threshold} to ${threshold}`;
    remedies.push({ kind: 'lower_threshold', summary, fields: { threshold } });
  }
  return remedies;
}

/** A larger ROI, where the leaf's own does not hold a box of the screen. */
function roiHolding(box: Box, { roi }: Leaf, scene: Scene): { roi?: Box } {
  return roi && !encloses(roi, scene.inTask(box)) ? { roi: union(roi, scene.roiAround(box)) } : {};
}
