import { hasCode, PlayproofError } from '../../base/errors.ts';
import { isEnabled, shownNodes } from '../../hierarchy/controls.ts';
import { parseUiTree } from '../../hierarchy/ui-tree.ts';
import { type Box, boxOf, grow, intersect, sizeOf, UNSCALED } from '../../model/geometry.ts';
import type { JsonObject } from '../../model/json-value.ts';
import { findText } from '../../model/text-match.ts';
import { type Label, sightText } from '../../model/text-sighting.ts';
import type { Frame } from '../../vision/frame.ts';
import { Vision } from '../../vision/recognizer.ts';
import type { Call } from '../command.ts';
import type { OpenDevice } from '../devices/device-access.ts';

export interface Candidate {
  text: string;
  score: number;
  bbox: Box;
}

export interface FoundLabel {
  /** Best first. */
  candidates: [Candidate, ...Candidate[]];
  /** How a task would find the best again. */
  recognition: JsonObject;
}

const THRESHOLD = 0.65;
const ROI_SHARE = 0.4;
/** A screen that gives no dump by then is moving, and will give none. */
const DUMP_PATIENCE_MS = 4000;

/** Among the controls, clickable ones first, and then by OCR. It throws where nothing has the label. */
export async function findLabel(
  expected: string,
  frame: Frame,
  open: OpenDevice,
  call: Call,
): Promise<FoundLabel> {
  const query = { expected, threshold: THRESHOLD };
  const matching = (labels: Label[]): Candidate[] =>
    findText(query, labels, ({ text }) => [text]).map(({ item, score }) => ({
      text: item.text,
      bbox: item.bbox,
      score,
    }));

  const offered = await controlsOf(open, call);
  const [control, ...controls] = matching(offered);
  if (control && offered.some(({ bbox, enabled }) => bbox === control.bbox && !enabled)) {
    const message = `Nothing was tapped: "${control.text}" is there, but disabled.`;
    throw new PlayproofError('action-failed', message);
  }
  if (control)
    return {
      candidates: [control, ...controls],
      recognition: { type: 'ui_text', expected: control.text },
    };

  const { workers, assets } = call.workspace;
  const lines = await new Vision(workers, assets).read({
    frame,
    scale: UNSCALED,
    signal: call.signal,
  });
  const [line, ...others] = matching(lines);
  if (!line) {
    const sighting = sightText('ocr', query, lines);
    throw new PlayproofError(
      'action-failed',
      `Nothing was tapped: ${sighting.hit ? '' : sighting.miss.reason}.`,
    );
  }
  const { width, height } = sizeOf(line.bbox);
  const around = grow(line.bbox, Math.round(width * ROI_SHARE), Math.round(height * ROI_SHARE));
  const recognition = {
    type: 'ocr',
    expected: line.text,
    roi: intersect(around, boxOf(frame.size)),
  };
  return { candidates: [line, ...others], recognition };
}

async function controlsOf(
  { device }: OpenDevice,
  { signal }: Call,
): Promise<(Label & { enabled: boolean })[]> {
  const patience = AbortSignal.timeout(DUMP_PATIENCE_MS);
  try {
    const tree = parseUiTree(await device.ui.dump(AbortSignal.any([signal, patience])));
    return shownNodes(tree)
      .map((node) => ({ ...node, enabled: isEnabled(node, tree) }))
      .sort(
        (a, b) =>
          Number(b.enabled) - Number(a.enabled) || Number(b.clickable) - Number(a.clickable),
      )
      .map(({ text, description, bounds, enabled }) => ({
        text: text || description,
        bbox: bounds,
        enabled,
      }));
  } catch (error) {
    if (patience.aborted || hasCode(error, 'dump-failed')) return [];
    throw error;
  }
}
