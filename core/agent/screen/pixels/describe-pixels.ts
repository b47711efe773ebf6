import { assembleScreen } from '../../../hierarchy/describe/assemble-screen.ts';
import { type Draft, isWordy } from '../../../hierarchy/describe/draft.ts';
import { landmarkOf } from '../../../hierarchy/describe/identity.ts';
import { placeInBars } from '../../../hierarchy/describe/regions.ts';
import type { DescribedScreen, LabelSource, Role } from '../../../model/described-screen.ts';
import { type Box, boxOf, centerOf, contains, type Size, sizeOf } from '../../../model/geometry.ts';
import type { Frame } from '../../../vision/frame.ts';
import { litPanel } from '../../../engine/diagnosis/lit-panel.ts';
import { isOnPlate } from './plate.ts';
import { markRows } from './rows.ts';
import type { Sign, Spotted } from './spotter.ts';

/** A panel with less lit is a dialog only if words show through the veil around it. */
const SOLID_FILL = 0.5;
/** Shares of the screen, or of a dialog. */
const TITLE = { offCentre: 0.06, withinScreen: 0.13, withinDialog: 0.3 };
const HEADLINE_GROWTH = 1.1;

/** The controls of a screen that has no hierarchy. */
export function describePixels(
  frame: Frame,
  spotted: Spotted,
  app: string | null,
): DescribedScreen {
  const { size } = frame;
  const dialog = dialogAround(frame, spotted.lines);
  const drafts = draftsWithin(dialog ?? boxOf(size), frame, spotted);
  if (dialog) for (const draft of drafts) draft.region = 'dialog';

  const fixtures = drafts.filter(({ role }) => role !== 'object');
  const title = titleAmong(fixtures, size, dialog);
  // A title's ribbon looks like a button.
  if (title) title.role = 'text';
  const heading = title ?? headlineAmong(fixtures, size);
  markRows(fixtures.filter((draft) => draft !== title));
  placeInBars(fixtures, size);
  return assembleScreen({
    drafts,
    size,
    title: heading?.label,
    dialog: dialog !== undefined,
    package: app,
    source: 'pixels',
    landmarks: landmarksOf(fixtures, heading !== undefined && !dialog),
    notes: spotted.notes,
  });
}

/** What was spotted in a box, as controls. Whether any takes a tap can only be inferred. */
export function draftsWithin(
  box: Box,
  frame: Frame,
  { lines, templates, objects }: Spotted,
): Draft[] {
  // Words are the better name for a template: "100" is all that tells it from "150".
  const isButton = (line: Sign): boolean =>
    templates.some((each) => isCaptionOf(each, line)) || isOnPlate(frame, line.bbox);
  return [
    ...lines.map((line) => draftOf(line, isButton(line) ? 'button' : 'text', 'ocr')),
    ...templates
      .filter((each) => !lines.some((line) => isCaptionOf(each, line)))
      .map((each) => draftOf(each, 'button', 'template')),
    ...objects.map((each) => draftOf(each, 'object', 'yolo')),
  ].filter(({ bbox }) => contains(box, centerOf(bbox)));
}

function draftOf({ text, bbox }: Sign, role: Role, label_source: LabelSource): Draft {
  return {
    role,
    label: text.trim(),
    label_source,
    region: 'content',
    actions: ['tap'],
    bbox,
    enabled: true,
    inferred: true,
    isListed: role === 'object',
  };
}

/** A caption is on its picture, or right under it. */
function isCaptionOf({ bbox: picture }: Sign, { bbox: line }: Sign): boolean {
  const [x, y] = centerOf(line);
  const { width, height } = sizeOf(line);
  const isUnder =
    y >= picture[3] &&
    line[1] - picture[3] <= height / 2 &&
    Math.abs(x - centerOf(picture)[0]) <= height / 2 &&
    width <= 2 * sizeOf(picture).width;
  return isUnder || contains(picture, [x, y]);
}

function dialogAround(frame: Frame, lines: Sign[]): Box | undefined {
  const panel = litPanel(frame);
  if (!panel) return undefined;
  const inside = lines.filter(({ bbox }) => contains(panel.box, centerOf(bbox))).length;
  const isOverWords = lines.length - inside > 1;
  return inside > 0 && (panel.fill >= SOLID_FILL || isOverWords) ? panel.box : undefined;
}

/** The topmost words that are centred, near the top of the dialog or else of the screen. */
function titleAmong(drafts: Draft[], size: Size, dialog: Box | undefined): Draft | undefined {
  const middle = dialog ? centerOf(dialog)[0] : size.width / 2;
  const lowest = dialog
    ? dialog[1] + TITLE.withinDialog * sizeOf(dialog).height
    : TITLE.withinScreen * size.height;
  return drafts
    .filter(({ label, label_source }) => label_source === 'ocr' && isWordy(label))
    .filter(({ bbox }) => {
      const [x, y] = centerOf(bbox);
      return y <= lowest && Math.abs(x - middle) <= TITLE.offCentre * size.width;
    })
    .sort((a, b) => a.bbox[1] - b.bbox[1])[0];
}

/** Further down, only what comes first and is the largest can be a title. */
function headlineAmong(drafts: Draft[], size: Size): Draft | undefined {
  const [first, ...rest] = drafts
    .filter(({ label_source }) => label_source === 'ocr')
    .sort((a, b) => a.bbox[1] - b.bbox[1]);
  if (!first || !isWordy(first.label)) return undefined;
  const [x, y] = centerOf(first.bbox);
  const { height } = sizeOf(first.bbox);
  const isHeadline =
    y < size.height / 2 &&
    Math.abs(x - size.width / 2) <= TITLE.offCentre * size.width &&
    rest.every(({ bbox }) => sizeOf(bbox).height * HEADLINE_GROWTH <= height);
  return isHeadline ? first : undefined;
}

/**
 * Words before pictures, since a project's templates come and go while the game stays the same.
 * Under a title, plain words are the screen's data. In a dialog they are its whole point.
 */
function landmarksOf(drafts: Draft[], isTitled: boolean): string[] {
  const read = drafts.filter(({ label_source }) => label_source === 'ocr');
  const fixed = read.filter(({ isListed }) => !isListed);
  const namesOf = (chosen: Draft[]): string[] =>
    chosen.map(({ label }) => landmarkOf(label)).filter(Boolean);
  if (isTitled) {
    return namesOf(fixed.filter(({ role, region }) => role !== 'text' || region !== 'content'));
  }
  return [fixed, read, drafts].map(namesOf).find((names) => names.length > 0) ?? [];
}
