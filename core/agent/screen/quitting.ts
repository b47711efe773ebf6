import { KEY } from '../../device/input/input-channel.ts';
import type { Control, DescribedScreen } from '../../model/described-screen.ts';
import type { Gesture } from '../../model/gesture.ts';
import { assents, quits } from '../learning/warning-words.ts';

/** Whether an input may close the app on purpose. To the log, that looks like a silent death. */
export function mayQuit(what: Gesture, control?: Control, screen?: DescribedScreen): boolean {
  if (what.kind === 'key') return what.keycode === KEY.back;
  if (what.kind !== 'tap' || !control) return false;
  const isAsked = screen?.dialog === true && screen.controls.some(({ label }) => quits(label));
  return quits(control.label) || (isAsked && assents(control.label));
}
