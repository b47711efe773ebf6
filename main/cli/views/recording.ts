import type { OutputOf } from '../../../core/commands/table.ts';
import type { TouchSummary } from '../../../core/model/recording.ts';
import { counted } from '../terminal.ts';

const TOUCH_NAMES = {
  tap: 'tap',
  long_press: 'long press',
  swipe: 'swipe',
  multi_touch: 'several fingers',
};

export function describeTouch({ index, type, down_point, duration_ms }: TouchSummary): string {
  const lasted = type === 'tap' ? '' : `, ${duration_ms} ms`;
  return `${String(index).padStart(3)}  ${TOUCH_NAMES[type]} at (${down_point.join(', ')})${lasted}`;
}

export function describeDraft(draft: OutputOf<'recording.draft'>): string[] {
  const { name, steps, path, unanchored } = draft;
  return [
    `Saved ${counted(steps, 'step')} as "${name}": ${path}`,
    ...unanchored.map((step) => `Step ${step} touches a fixed point. Pick an anchor for it.`),
  ];
}

export function describeReplay({ path, taps, timed }: OutputOf<'recording.replay'>): string[] {
  const lines = [
    `Saved a replay of ${counted(taps, 'tap')}. Test on it with: --device "sim:replay=${path}"`,
  ];
  if (timed > 0) {
    lines.push(
      `It cannot check ${counted(timed, 'other gesture')}: such screens give way by time.`,
    );
  }
  return lines;
}
