import { shorten } from '../../../core/model/edit/anchor-names.ts';
import {
  type Before,
  type Drafter,
  type DraftStep,
  draftStep,
  UNANCHORED,
} from '../../../core/model/edit/draft-step.ts';
import type { Gesture } from '../../../core/model/gesture.ts';
import { messages } from '../../ui/messages.ts';
import { propose, saveAnchor } from '../picking/anchors.ts';
import type { Shot } from '../picture/shot.ts';
import { toTaskScale } from '../task-space.ts';
import { KEYCODE } from '../touch/keycodes.ts';
import { literally, nameOfTyping } from '../typing-step.ts';

const text = messages({
  tap: ['Tap', '点击'],
  hold: [(what: string) => `Hold ${what}`, (what: string) => `长按${what}`],
  swipe: ['Swipe', '滑动'],
  gesture: ['Gesture', '手势'],
  back: ['Back', '返回'],
  home: ['Home', '主屏幕'],
  key: [(keycode: number) => `Key ${keycode}`, (keycode: number) => `按键 ${keycode}`],
  unanchored: [UNANCHORED, '此处没有可识别的内容，因此点按固定坐标。请为它选取锚点。'],
});

const drafter: Drafter<Shot> = {
  propose,
  saveAnchor,
  toTask: (shot) => toTaskScale(shot.size),
  unanchored: () => text.unanchored,
};

/** A step for the open task, with a name in the user's language. */
export async function draftNamedStep(
  gesture: Gesture,
  before: Before<Shot>,
  last: DraftStep<Shot> | undefined,
): Promise<DraftStep<Shot> & { name: string }> {
  const written = gesture.kind === 'text' ? { ...gesture, text: literally(gesture.text) } : gesture;
  const step = await draftStep(drafter, written, before, last);
  return { ...step, name: nameOf(gesture, step.label) };
}

function nameOf(gesture: Gesture, label: string | undefined): string {
  switch (gesture.kind) {
    case 'tap':
      return shorten(label ?? text.tap);
    case 'long-press':
      return shorten(text.hold(label ?? ''));
    case 'swipe':
      return text.swipe;
    case 'fingers':
      return text.gesture;
    case 'text':
      return nameOfTyping(gesture.text);
    case 'key':
      if (gesture.keycode === KEYCODE.back) return text.back;
      return gesture.keycode === KEYCODE.home ? text.home : text.key(gesture.keycode);
  }
}
