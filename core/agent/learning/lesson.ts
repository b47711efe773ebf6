import type { Performed } from '../screen/operator.ts';
import type { Lesson } from './app-memory.ts';

/** What a step teaches about its control. Only a tap or typing says what a control is for. */
export function lessonOf({
  step,
  control,
  effect,
  before,
  after,
  crashes,
}: Performed): Lesson | undefined {
  if (!control || (step.action !== 'tap' && step.action !== 'type')) return undefined;
  const subject = { screen: before.screen, control };
  // Android reports a freeze late, so the cause may be an earlier tap.
  if (crashes.some(({ crash }) => crash.type === 'anr')) return undefined;
  if (crashes.length > 0) return { ...subject, effect: 'crash' };
  if (after.screen.package !== before.screen.package) return { ...subject, effect: 'left_app' };
  return { ...subject, effect: effect.kind, after: after.screen };
}
