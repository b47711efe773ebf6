import { z } from 'zod';
import { duration, forbidden, keycode, nonEmpty, numeric, pixel, unknownType } from '../fields.ts';

const repeatSchema = z.strictObject({
  repeat: numeric(z.int().min(1)).default(1),
  repeat_delay_ms: duration.default(0),
  repeat_wait_freezes_ms: duration.default(0),
});
export type Repeat = z.infer<typeof repeatSchema>;

const notRepeatable = forbidden('works only on click, drag, input_text, key and gesture.');
const noRepeat = z.strictObject({
  repeat: notRepeatable,
  repeat_delay_ms: notRepeatable,
  repeat_wait_freezes_ms: notRepeatable,
});

const click = z.strictObject({
  type: z.literal('click'),
  target: z.literal('recognized').optional(),
  params: repeatSchema.extend({ x: pixel.optional(), y: pixel.optional() }).prefault({}),
});

const drag = z.strictObject({
  type: z.literal('drag'),
  params: repeatSchema
    .extend({
      x1: pixel.optional(),
      y1: pixel.optional(),
      x2: pixel.optional(),
      y2: pixel.optional(),
      duration_ms: duration.optional(),
    })
    .prefault({}),
});

const typedText = z.preprocess(
  (value) => (typeof value === 'number' ? String(value) : value),
  z.string().trim(),
);

const inputText = z.strictObject({
  type: z.literal('input_text'),
  params: repeatSchema.extend({ text: typedText.optional() }).prefault({}),
});

const key = z.strictObject({
  type: z.literal('key'),
  params: repeatSchema.extend({ keycode }),
});

const MAX_FINGERS = 10;

const gestureFrameSchema = z.strictObject({
  delay_ms: duration.default(0),
  pointers: z
    .array(z.strictObject({ id: numeric(z.int().min(0)), x: pixel, y: pixel }))
    .max(MAX_FINGERS)
    .default([]),
});
/** After its delay, a frame states every finger that is down. */
export type GestureFrame = z.infer<typeof gestureFrameSchema>;

const motionSchema = z.strictObject({
  steps: numeric(z.int().min(1).max(10_000)).default(20),
  frame_delay_ms: duration.default(16),
});
export type Motion = z.infer<typeof motionSchema>;

// In each of these, a gap is half the distance between the two fingers.
const pinchSchema = z.strictObject({
  cx: pixel,
  cy: pixel,
  start_gap: pixel,
  end_gap: pixel,
  ...motionSchema.shape,
});
const rotateSchema = z.strictObject({
  cx: pixel,
  cy: pixel,
  gap: pixel,
  degrees: numeric(z.number().min(-3600).max(3600)),
  ...motionSchema.shape,
});
const twoFingerDragSchema = z.strictObject({
  x1: pixel,
  y1: pixel,
  x2: pixel,
  y2: pixel,
  gap: pixel.default(60),
  ...motionSchema.shape,
});

const gestureSchema = z.strictObject({
  frames: z.array(gestureFrameSchema).optional(),
  pinch: pinchSchema.optional(),
  rotate: rotateSchema.optional(),
  two_finger_drag: twoFingerDragSchema.optional(),
});
/** The first of them that is given is made. */
export type Gesture = z.infer<typeof gestureSchema>;

const gesture = z.strictObject({
  type: z.literal('gesture'),
  params: repeatSchema.extend(gestureSchema.shape).prefault({}),
});

const wait = z.strictObject({
  type: z.literal('wait'),
  params: noRepeat.extend({ duration_ms: duration.default(1000) }).prefault({}),
});

const none = z.strictObject({ type: z.literal('none'), params: noRepeat.optional() });

const agent = z.strictObject({
  type: z.literal(['agent', 'llm']),
  text: nonEmpty,
  params: noRepeat.optional(),
});

const custom = z.strictObject({
  type: z.literal('custom'),
  name: nonEmpty,
  params: noRepeat.loose().prefault({}),
});

export type CustomAction = z.infer<typeof custom>;

const ACTIONS = [click, drag, inputText, key, wait, gesture, none, agent, custom] as const;
const ACTION_TYPES = ACTIONS.flatMap((action) => [...action.shape.type.values]);

export const actionSchema = z.discriminatedUnion('type', ACTIONS, {
  error: (issue) => unknownType(issue, ACTION_TYPES),
});
export type Action = z.infer<typeof actionSchema>;

/** The actions that touch or type, and can therefore repeat. */
export type InputAction = Extract<Action, { params: Repeat }>;

export const popupActionSchema = z.discriminatedUnion('type', [click, key, gesture], {
  error: (issue) => unknownType(issue, ['click', 'key', 'gesture']),
});

export function isInputAction(action: Action): action is InputAction {
  return ['click', 'drag', 'input_text', 'key', 'gesture'].includes(action.type);
}

export function isHandOff(action: Action): action is z.infer<typeof agent> {
  return action.type === 'agent' || action.type === 'llm';
}

export function tapsRecognized(action: Action): boolean {
  return action.type === 'click' && action.target === 'recognized';
}

/** Text may arrive where it does not show, and other actions are made of several inputs. */
export function mayBeRetried(action: Action): boolean {
  if (action.type === 'custom') return action.name === 'scroll' && !action.params.until;
  return isInputAction(action) && action.type !== 'input_text';
}

export function launchesApp(action: Action): action is CustomAction {
  return action.type === 'custom' && action.name === 'launch_app';
}

/** What an action lacks in order to run, or undefined where it has all. */
export function missingParams(action: Action): string | undefined {
  switch (action.type) {
    case 'click': {
      const hasPoint = action.params.x !== undefined && action.params.y !== undefined;
      return action.target || hasPoint ? undefined : '"target": "recognized", or params x and y';
    }
    case 'drag': {
      const { x1, y1, x2, y2 } = action.params;
      return [x1, y1, x2, y2].includes(undefined) ? 'params x1, y1, x2 and y2' : undefined;
    }
    case 'input_text':
      return action.params.text ? undefined : 'a param "text" that is not empty';
    case 'gesture': {
      const { frames, pinch, rotate, two_finger_drag } = action.params;
      const isGiven = frames?.length || pinch || rotate || two_finger_drag;
      return isGiven ? undefined : 'a param "frames", "pinch", "rotate" or "two_finger_drag"';
    }
    default:
      return undefined;
  }
}
