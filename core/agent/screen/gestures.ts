import { KEY } from '../../device/input/input-channel.ts';
import { type Input, LONG_PRESS_MS, TAP_MS } from '../../device/input/input.ts';
import type { DescribedScreen } from '../../model/described-screen.ts';
import {
  areaOf,
  type Box,
  centerOf,
  clamp,
  contains,
  type Point,
  sizeOf,
} from '../../model/geometry.ts';
import type { Gesture } from '../../model/gesture.ts';
import type { Direction, Step } from '../../model/screen-step.ts';

/** What one step sends. */
export type Stroke = Exclude<Gesture, { kind: 'fingers' }>;
export type Hands = Pick<Input, 'press' | 'swipe' | 'key' | 'type'>;

const HEADINGS: Record<Direction, Point> = {
  up: [0, -1],
  down: [0, 1],
  left: [-1, 0],
  right: [1, 0],
};
/** A scroll is slow, so that the list is not flung past rows that nobody has seen. */
const DRAG_MS = { scroll: 700, swipe: 250 };
/** Of the list or the screen. */
const DRAG_SHARE = 0.4;
/** Of the screen. A drag from the very edge is the system's Back or Home. */
const EDGE_SHARE = 0.08;

export function keycodeOf({ action, keycode }: Step): number | undefined {
  return action === 'back' ? KEY.back : keycode;
}

/** @param point Where the step's target is. A step without one has none. */
export function strokeOf(step: Step, screen: DescribedScreen, point: Point | undefined): Stroke {
  const keycode = keycodeOf(step);
  if (keycode !== undefined) return { kind: 'key', keycode };
  if (step.text !== undefined) return { kind: 'text', text: step.text };
  if (point && step.action === 'tap') return { kind: 'tap', point };
  if (point && step.action === 'long_press') {
    return { kind: 'long-press', point, ms: LONG_PRESS_MS };
  }
  return dragOf(step, screen, point);
}

export function send(hands: Hands, stroke: Stroke, signal: AbortSignal): Promise<void> {
  switch (stroke.kind) {
    case 'tap':
      return hands.press(stroke.point, TAP_MS, signal);
    case 'long-press':
      return hands.press(stroke.point, stroke.ms, signal);
    case 'swipe':
      return hands.swipe(stroke.from, stroke.to, stroke.ms, signal);
    case 'key':
      return hands.key(stroke.keycode, signal);
    case 'text':
      return hands.type(stroke.text, signal);
  }
}

function dragOf(
  { action, direction = 'down' }: Step,
  screen: DescribedScreen,
  point: Point | undefined,
): Stroke {
  const [screenWidth, screenHeight] = screen.size;
  const isScroll = action === 'scroll';
  const area = (isScroll && listFor(screen, point)) || [0, 0, screenWidth, screenHeight];
  const { width, height } = sizeOf(area);
  const [x, y] = point ?? centerOf(area);
  const [across, down] = HEADINGS[direction];
  // To see what is below, the finger goes up.
  const reach = isScroll ? -DRAG_SHARE : DRAG_SHARE;
  const [dx, dy] = [across * reach * width, down * reach * height];

  // A swipe takes hold of its target. Any other drag only passes over it.
  const lead = !isScroll && point ? 0 : 0.5;
  const from: Point = [
    startWithin(x - lead * dx, lead && dx, area[0], area[2], screenWidth),
    startWithin(y - lead * dy, lead && dy, area[1], area[3], screenHeight),
  ];
  const to: Point = [
    Math.round(clamp(from[0] + dx, 0, screenWidth - 1)),
    Math.round(clamp(from[1] + dy, 0, screenHeight - 1)),
  ];
  return { kind: 'swipe', from, to, ms: DRAG_MS[isScroll ? 'scroll' : 'swipe'] };
}

/** Shifts a drag's start along one axis until all of the drag is in its area, and off the edges. */
function startWithin(
  start: number,
  length: number,
  from: number,
  to: number,
  side: number,
): number {
  if (length === 0) return Math.round(start);
  const least = Math.max(from, EDGE_SHARE * side) + Math.max(0, -length);
  const most = Math.min(to - 1, (1 - EDGE_SHARE) * side) - Math.max(0, length);
  return Math.round(least <= most ? clamp(start, least, most) : start);
}

/** The innermost list at the point, or without one, the screen's largest. */
function listFor({ controls }: DescribedScreen, point: Point | undefined): Box | undefined {
  const lists = controls
    .filter(({ actions }) => actions.includes('scroll'))
    .map(({ bbox }) => bbox)
    .sort((a, b) => areaOf(a) - areaOf(b));
  return point ? lists.find((box) => contains(box, point)) : lists.at(-1);
}
