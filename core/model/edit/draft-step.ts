import { type Box, type Point, type Scale, scalePoint } from '../geometry.ts';
import { type Gesture, scrolls } from '../gesture.ts';
import type { JsonObject } from '../json-value.ts';
import { type AnchorOption, hasWarning, type Proposal } from '../proposal.ts';
import { POST_DELAY_MS } from './linear-draft.ts';

// `Picture` is whatever stands for a screen: a frame on the host, a shot in the workbench.

/** What was on show as a gesture began. */
export interface Before<Picture> {
  picture: Picture;
  /** The same screen a moment earlier, if it was moving. */
  earlier: Picture | undefined;
  /** The time since the last input. */
  waitedMs: number;
}

export interface DraftStep<Picture> {
  node: JsonObject;
  gesture: Gesture;
  picture: Picture;
  /** The words on or beside what was touched. */
  label?: string;
  /** What was touched, in device pixels. */
  touched?: Box;
}

export type Subject = { kind: 'point'; point: Point } | { kind: 'screen'; avoid?: Box };

/** What drafting needs of the place where it happens. */
export interface Drafter<Picture> {
  propose(
    picture: Picture,
    subject: Subject,
    others?: { earlier?: Picture; previous?: Picture },
  ): Promise<Proposal>;
  /** Gives the recognition as a task file has it, after saving its template, if it has one. */
  saveAnchor(option: AnchorOption, label: string): Promise<JsonObject>;
  /** From the picture's device pixels to the task's coordinates. */
  toTask(picture: Picture): Scale;
  /** The comment on a touch that has no anchor. */
  unanchored(): string;
}

export const UNANCHORED =
  'Nothing here could be recognised, so this touches a fixed point. Pick an anchor for it.';

/** Until then, what moves on the screen may be the answer to the last input. */
export const REACTION_MS = 1000;
/** Any sooner after the last input, and the picture may still be of the screen before. */
const SETTLED_MS = 700;
const USUAL_TIMEOUT_MS = 10_000;
const SHORTEST_SWIPE_MS = 100;

/** The node that does what the user did, once it sees what the user saw. */
export async function draftStep<Picture>(
  drafter: Drafter<Picture>,
  gesture: Gesture,
  before: Before<Picture>,
  last: DraftStep<Picture> | undefined,
): Promise<DraftStep<Picture>> {
  const { picture } = before;
  const isAtPoint = 'point' in gesture;
  const target = isAtPoint ? await anchorAt(drafter, gesture.point, before, last) : undefined;
  const tapsTarget = gesture.kind === 'tap' && target;
  const node = {
    ...(isAtPoint && !target && { comment: drafter.unanchored() }),
    recognition: target?.recognition ?? (await landmark(drafter, before, last)),
    action: tapsTarget
      ? { type: 'click', target: 'recognized' }
      : actionOf(gesture, drafter.toTask(picture)),
    post_delay_ms: POST_DELAY_MS,
    ...timeoutFor(before.waitedMs),
  };
  return { node, gesture, picture, label: target?.label, touched: target?.bbox };
}

async function anchorAt<Picture>(
  drafter: Drafter<Picture>,
  point: Point,
  { picture, earlier }: Before<Picture>,
  last: DraftStep<Picture> | undefined,
): Promise<{ recognition: JsonObject; label: string | undefined; bbox: Box } | undefined> {
  const others = { earlier, previous: last?.picture };
  const proposal = await drafter.propose(picture, { kind: 'point', point }, others);
  const option = proposal.options.find((each) => !hasWarning(each, 'flat', 'ambiguous', 'moving'));
  if (!option) return undefined;

  const label = proposal.label ?? undefined;
  const recognition = await drafter.saveAnchor(option, label ?? '');
  if (last && scrolls(last.gesture) && !hasWarning(option, 'repeated')) delete recognition.roi;
  return { recognition, label, bbox: option.bbox };
}

/** What was just touched is no landmark: a field loses its placeholder. */
async function landmark<Picture>(
  drafter: Drafter<Picture>,
  { picture, waitedMs }: Before<Picture>,
  last: DraftStep<Picture> | undefined,
): Promise<JsonObject> {
  const always = { type: 'always' };
  if (last && (waitedMs < SETTLED_MS || last.picture === picture)) return always;
  const { options } = await drafter.propose(picture, { kind: 'screen', avoid: last?.touched });
  return options[0] ? drafter.saveAnchor(options[0], '') : always;
}

export function actionOf(gesture: Gesture, scale: Scale): JsonObject {
  const place = (point: Point): { x: number; y: number } => {
    const [x, y] = scalePoint(point, scale);
    return { x, y };
  };
  const drag = (from: Point, to: Point, duration_ms: number): JsonObject => {
    const [x1, y1] = scalePoint(from, scale);
    const [x2, y2] = scalePoint(to, scale);
    return { type: 'drag', params: { x1, y1, x2, y2, duration_ms } };
  };

  switch (gesture.kind) {
    case 'tap':
      return { type: 'click', params: place(gesture.point) };
    case 'long-press':
      // A drag that goes nowhere is a long press, and needs neither scrcpy nor the helper.
      return drag(gesture.point, gesture.point, gesture.ms);
    case 'swipe':
      return drag(gesture.from, gesture.to, Math.max(gesture.ms, SHORTEST_SWIPE_MS));
    case 'fingers': {
      const frames = gesture.frames.map(({ delay_ms, pointers }) => ({
        delay_ms,
        pointers: pointers.map(({ id, x, y }) => ({ id, ...place([x, y]) })),
      }));
      return { type: 'gesture', params: { frames } };
    }
    case 'key':
      return { type: 'key', params: { keycode: gesture.keycode } };
    case 'text':
      return { type: 'input_text', params: { text: gesture.text } };
  }
}

/** The user may have been waiting for the game, so a run gets twice as long. */
function timeoutFor(waitedMs: number): { timeout_ms?: number } {
  const timeout_ms = Math.ceil((2 * waitedMs) / 1000) * 1000;
  return timeout_ms > USUAL_TIMEOUT_MS ? { timeout_ms } : {};
}
