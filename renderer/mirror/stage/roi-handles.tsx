import { type ReactNode, useRef } from 'react';
import {
  type Box,
  boxOf,
  type Point,
  scaleBox,
  scalePoint,
  type Size,
  clamp,
} from '../../../core/model/geometry.ts';
import type { JsonPath } from '../../../core/model/problem.ts';
import { editValue } from '../../state/editing.ts';
import { messages } from '../../ui/messages.ts';
import { toTaskScale } from '../task-space.ts';
import { ARROWS, pointOf } from './stage-element.ts';

const text = messages({
  nw: ['ROI: top left corner', 'ROI：左上角'],
  ne: ['ROI: top right corner', 'ROI：右上角'],
  sw: ['ROI: bottom left corner', 'ROI：左下角'],
  se: ['ROI: bottom right corner', 'ROI：右下角'],
  whole: ['ROI: move', 'ROI：移动'],
});

const HANDLES = ['whole', 'nw', 'ne', 'sw', 'se'] as const;
type Handle = (typeof HANDLES)[number];

const LEAST_SIDE = 8;
const KEY_STEP = 8;

interface RoiHandlesProps {
  /** In the task's coordinates. */
  roi: Box;
  path: JsonPath;
  size: Size;
}

export function RoiHandles({ roi, path, size }: RoiHandlesProps): ReactNode {
  const grip = useRef<{ from: Point; roi: Box }>(undefined);

  function shift(handle: Handle, start: Box, by: Point): void {
    editValue(path, shifted(start, handle, by, scaleBox(boxOf(size), toTaskScale(size))));
  }

  return HANDLES.map((handle) => (
    <button
      key={handle}
      type="button"
      className={`roi-handle ${handle}`}
      aria-label={text[handle]}
      title={text[handle]}
      onMouseDown={(event) => event.stopPropagation()}
      onPointerDown={(event) => {
        event.stopPropagation();
        event.currentTarget.setPointerCapture(event.pointerId);
        grip.current = { from: pointOf(event, size), roi };
      }}
      onPointerMove={(event) => {
        if (!grip.current) return;
        const [x, y] = pointOf(event, size);
        const [fromX, fromY] = grip.current.from;
        shift(handle, grip.current.roi, scalePoint([x - fromX, y - fromY], toTaskScale(size)));
      }}
      onLostPointerCapture={() => (grip.current = undefined)}
      onKeyDown={(event) => {
        const arrow = ARROWS.get(event.key);
        if (!arrow) return;
        event.preventDefault();
        event.stopPropagation();
        const step = event.altKey ? 1 : KEY_STEP;
        shift(handle, roi, scalePoint(arrow, { x: step, y: step }));
      }}
    />
  ));
}

/** `roi` with one handle moved, as far as the screen and its other edges allow. */
function shifted([x1, y1, x2, y2]: Box, handle: Handle, [dx, dy]: Point, screen: Box): Box {
  const [, , width, height] = screen;
  if (handle === 'whole') {
    const x = clamp(dx, -x1, width - x2);
    const y = clamp(dy, -y1, height - y2);
    return [x1 + x, y1 + y, x2 + x, y2 + y];
  }
  return [
    handle.includes('w') ? clamp(x1 + dx, 0, x2 - LEAST_SIDE) : x1,
    handle.includes('n') ? clamp(y1 + dy, 0, y2 - LEAST_SIDE) : y1,
    handle.includes('e') ? clamp(x2 + dx, x1 + LEAST_SIDE, width) : x2,
    handle.includes('s') ? clamp(y2 + dy, y1 + LEAST_SIDE, height) : y2,
  ];
}
