import { type Box, type Scale, scaleBox, type Size, uniformFactor } from '../model/geometry.ts';

// On a screen of another shape, a game stretches its layout, or pins each part to an edge or to
// the centre. A task does not say which, so its recognitions allow for all three.

/** Shapes closer than this differ by a status bar. */
const SAME_SHAPE = 1.02;

export function isAnotherShape({ x, y }: Scale): boolean {
  return Math.max(x / y, y / x) > SAME_SHAPE;
}

/** Everywhere that the content of a ROI may be on this display. */
export function reachOf(roi: Box, scale: Scale, display: Size): Box {
  if (!isAnotherShape(scale)) return scaleBox(roi, scale);
  const factor = uniformFactor(scale);
  const along = (from: number, to: number, stretch: number, length: number): [number, number] => {
    const slack = length - (length / stretch) * factor;
    const nearerEdge = ((from + to) / 2) * stretch < length / 2 ? 0 : slack;
    const places = [from, to].flatMap((at) => [
      at * stretch,
      at * factor + slack / 2,
      at * factor + nearerEdge,
    ]);
    return [Math.round(Math.min(...places)), Math.round(Math.max(...places))];
  };
  const [x1, x2] = along(roi[0], roi[2], scale.x, display.width);
  const [y1, y2] = along(roi[1], roi[3], scale.y, display.height);
  return [x1, y1, x2, y2];
}

/** How a game may have scaled its art: to fit, which is usual, else halfway or to fill. */
export function artFactors(scale: Scale): number[] {
  const { x, y } = scale;
  const others = isAnotherShape(scale) ? [Math.sqrt(x * y), Math.max(x, y)] : [];
  return [uniformFactor(scale), ...others];
}
