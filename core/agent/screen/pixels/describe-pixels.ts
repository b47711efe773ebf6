import { assembleScreen } from '../../../hierarchy/describe/assemble-screen.ts';
import { type Draft, isWordy } from '../../../hierarchy/describe/draft.ts';
import { landmarkOf } from '../../../hierarchy/describe/identity.ts';
import { placeInBars } from '../../../hierarchy/describe/regions.ts';
import type { DescribedScreen, LabelSource, Role } from '../../../model/described-screen.ts';
import { type Box, centerOf, contains, type Size, sizeOf } from '../../../model/geometry.ts';
import type { Frame } from '../../../vision/frame.ts';
import { litPanel } from './lit-panel.ts';
import { isOnPlate } from './plate.ts';
import { markRows } from './rows.ts';
import type { Sign, Spotted } from './spotter.ts';

/** A panel with less lit is a dialog only if words show through the veil around it. */
const SOLID_FILL = 0.5;
/** Shares of the screen, or of a dialog. */
const TITLE = { offCentre: 0.06, withinScreen: 0.13, withinDialog: 0.3 };

/** The controls of a screen that has no hierarchy. Whether any takes a tap can only be inferred. */
export function describePixels(
  frame: Frame,
  { lines, templates, objects, notes }: Spotted,
  app: string | null,
): DescribedScreen {
  const { size } = frame;
  const legible = lines.filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
  const dialog = dialogAround(frame, legible);
  const draftOf = ({ text, bbox }: Sign, role: Role, label_source: LabelSource): Draft => ({
    role,
    label: text.trim(),
    label_source,
    region: dialog ? 'dialog' : 'content',
    actions: ['tap'],
    bbox,
    enabled: true,
    inferred: true,
    isListed: false,
  });

  // Words on a template are the better name for it: "100" is all that tells it from "150".
  const holds = (picture: Sign, line: Sign): boolean => contains(picture.bbox, centerOf(line.bbox));
  const isButton = (line: Sign): boolean =>
    templates.some((each) => holds(each, line)) || isOnPlate(frame, line.bbox);
  const drafts = [
    ...legible.map((line) => draftOf(line, isButton(line) ? 'button' : 'text', 'ocr')),
    ...templates
      .filter((each) => !legible.some((line) => holds(each, line)))
      .map((each) => draftOf(each, 'button', 'template')),
    ...objects.map((each) => draftOf(each, 'object', 'yolo')),
  ].filter(({ bbox }) => !dialog || contains(dialog, centerOf(bbox)));

  const fixtures = drafts.filter(({ role }) => role !== 'object');
  const title = titleAmong(fixtures, size, dialog);
  // A title's ribbon looks like a button.
  if (title) title.role = 'text';
  markRows(fixtures.filter((draft) => draft !== title));
  placeInBars(fixtures, size);
  return assembleScreen({
    drafts,
    size,
    title: title?.label,
    dialog: dialog !== undefined,
    package: app,
    source: 'pixels',
    landmarks: landmarksOf(fixtures),
    notes,
  });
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

/** Words before pictures, since a project's templates come and go while the game stays the same. */
function landmarksOf(drafts: Draft[]): string[] {
  const read = drafts.filter(({ label_source }) => label_source === 'ocr');
  const choices = [read.filter(({ isListed }) => !isListed), read, drafts].map((each) =>
    each.map(({ label }) => landmarkOf(label)).filter(Boolean),
  );
  return choices.find((landmarks) => landmarks.length > 0) ?? [];
}
