import { type Box, type Point, scalePoint } from '../../../core/model/geometry.ts';
import { isObject, type JsonObject } from '../../../core/model/json-value.ts';
import { hasWarning } from '../../../core/model/proposal.ts';
import { useEditor } from '../../state/editor.ts';
import { messages } from '../../ui/messages.ts';
import { propose, saveAnchor, shorten } from '../picking/anchors.ts';
import type { Shot } from '../picture/shot.ts';
import { toTaskScale } from '../task-space.ts';
import { KEYCODE } from '../touch/hand.ts';
import type { Gesture } from './gestures.ts';

/** What was on show as a gesture began. */
export interface Before {
  shot: Shot;
  /** The same screen a moment earlier, if it was moving. */
  earlier: Shot | undefined;
  /** The time since the last input. */
  waitedMs: number;
}

export interface DraftStep {
  name: string;
  node: JsonObject;
  gesture: Gesture;
  shot: Shot;
  /** What was touched, in device pixels. */
  touched?: Box;
}

const text = messages({
  tap: ['Tap', '点击'],
  hold: [(what: string) => `Hold ${what}`, (what: string) => `长按${what}`],
  swipe: ['Swipe', '滑动'],
  type: [(typed: string) => `Type ${typed}`, (typed: string) => `输入${typed}`],
  back: ['Back', '返回'],
  home: ['Home', '主屏幕'],
  key: [(keycode: number) => `Key ${keycode}`, (keycode: number) => `按键 ${keycode}`],
  unanchored: [
    'Nothing here could be recognised, so this touches a fixed point. Pick an anchor for it.',
    '此处没有可识别的内容，因此点按固定坐标。请为它选取锚点。',
  ],
});

const POST_DELAY_MS = 800;
/** Any sooner after the last input, and the picture may still be of the screen before. */
const SETTLED_MS = 700;
const USUAL_TIMEOUT_MS = 10_000;

/** The node that does what the user did, once it sees what the user saw. */
export async function draftStep(
  gesture: Gesture,
  before: Before,
  last: DraftStep | undefined,
): Promise<DraftStep> {
  const target = 'point' in gesture ? await anchorAt(gesture.point, before, last) : undefined;
  const recognition = target?.recognition ?? (await landmark(before, last));
  const toTask = (point: Point): Point => scalePoint(point, toTaskScale(before.shot.size));
  const tapsTarget = gesture.kind === 'tap' && target;
  const node = {
    ...('point' in gesture && !target && { comment: text.unanchored }),
    recognition,
    action: tapsTarget ? { type: 'click', target: 'recognized' } : actionOf(gesture, toTask),
    post_delay_ms: POST_DELAY_MS,
    ...timeoutFor(before.waitedMs),
  };
  const name = nameOf(gesture, target?.label);
  return { name, node, gesture, shot: before.shot, touched: target?.bbox };
}

async function anchorAt(
  point: Point,
  { shot, earlier }: Before,
  last: DraftStep | undefined,
): Promise<{ recognition: JsonObject; label: string | undefined; bbox: Box } | undefined> {
  const proposal = await propose(shot, { kind: 'point', point }, { earlier, previous: last?.shot });
  const option = proposal.options.find((each) => !hasWarning(each, 'flat', 'ambiguous', 'moving'));
  if (!option) return undefined;

  const label = proposal.label ?? undefined;
  const recognition = await saveAnchor(option, label ?? '');
  // A list never comes to rest at quite the same place twice.
  if (last?.gesture.kind === 'swipe' && !hasWarning(option, 'repeated')) delete recognition.roi;
  return { recognition, label, bbox: option.bbox };
}

/** What was just touched is no landmark: a field loses its placeholder. */
async function landmark(before: Before, last: DraftStep | undefined): Promise<JsonObject> {
  const always = { type: 'always' };
  if (last && (before.waitedMs < SETTLED_MS || last.shot === before.shot)) return always;
  const { options } = await propose(before.shot, { kind: 'screen', avoid: last?.touched });
  return options[0] ? saveAnchor(options[0], '') : always;
}

function actionOf(gesture: Gesture, toTask: (point: Point) => Point): JsonObject {
  switch (gesture.kind) {
    case 'tap': {
      const [x, y] = toTask(gesture.point);
      return { type: 'click', params: { x, y } };
    }
    case 'long-press': {
      const [x, y] = toTask(gesture.point);
      // A drag that goes nowhere is a long press, and unlike a gesture it works without scrcpy.
      return { type: 'drag', params: { x1: x, y1: y, x2: x, y2: y, duration_ms: gesture.ms } };
    }
    case 'swipe': {
      const [x1, y1] = toTask(gesture.from);
      const [x2, y2] = toTask(gesture.to);
      return { type: 'drag', params: { x1, y1, x2, y2, duration_ms: Math.max(gesture.ms, 100) } };
    }
    case 'key':
      return { type: 'key', params: { keycode: gesture.keycode } };
    case 'text':
      return { type: 'input_text', params: { text: literally(gesture.text) } };
  }
}

/** In a task that declares `params`, `${name}` would be filled in. */
function literally(typed: string): string {
  const hasParams = isObject(useEditor.getState().view.written?.params);
  return hasParams ? typed.replace(/\$\{[^{}]+\}/g, (placeholder) => `$${placeholder}`) : typed;
}

/** The user may have been waiting for the game, so a run gets twice as long. */
function timeoutFor(waitedMs: number): { timeout_ms?: number } {
  const timeout_ms = Math.ceil((2 * waitedMs) / 1000) * 1000;
  return timeout_ms > USUAL_TIMEOUT_MS ? { timeout_ms } : {};
}

function nameOf(gesture: Gesture, label: string | undefined): string {
  switch (gesture.kind) {
    case 'tap':
      return shorten(label ?? text.tap);
    case 'long-press':
      return shorten(text.hold(label ?? ''));
    case 'swipe':
      return text.swipe;
    case 'text':
      return shorten(text.type(gesture.text.replace(/[\s$]+/g, ' ')));
    case 'key':
      if (gesture.keycode === KEYCODE.back) return text.back;
      return gesture.keycode === KEYCODE.home ? text.home : text.key(gesture.keycode);
  }
}
