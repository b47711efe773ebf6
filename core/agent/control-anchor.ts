import { sightUiText } from '../hierarchy/ui-text.ts';
import {
  areaOf,
  type Box,
  boxOf,
  centerOf,
  contains,
  encloses,
  sameSize,
} from '../model/geometry.ts';
import type { AnchorOption } from '../model/proposal.ts';
import { changeRatio } from '../vision/frame.ts';
import { countOf, repeatWarnings, type Scene, type Target } from './scene.ts';

/** Anything larger is a container, or the one surface that a game draws on. */
const LARGEST_SHARE = 0.2;
const SAME_LOOK_RATIO = 0.02;

/** The smallest control with words that was picked, if the dump at hand is of this screen. */
export function controlAnchor(scene: Scene, target: Target): AnchorOption | undefined {
  const { frame, dump } = scene.sources;
  if (!dump || !sameSize(dump.frame.size, frame.size)) return undefined;

  const largest = areaOf(boxOf(frame.size)) * LARGEST_SHARE;
  const [control] = dump.tree.nodes
    .filter(({ enabled, text, description }) => enabled && (text || description).trim())
    .filter(({ bounds }) => areaOf(bounds) > 0 && areaOf(bounds) <= largest)
    .filter(({ bounds }) => isPicked(bounds, target))
    .sort((a, b) => areaOf(a.bounds) - areaOf(b.bounds));
  if (!control || changeRatio(dump.frame, frame, control.bounds) > SAME_LOOK_RATIO) {
    return undefined;
  }

  const text = control.text || control.description;
  const count = countOf(sightUiText({ expected: text, match: 'exact', threshold: 1 }, dump.tree));
  return { kind: 'ui_text', text, bbox: control.bounds, warnings: repeatWarnings(count, count) };
}

function isPicked(bounds: Box, target: Target): boolean {
  if ('point' in target) return contains(bounds, target.point);
  return encloses(target.box, bounds) || contains(bounds, centerOf(target.box));
}
