import { boxOf, contains, formatBox } from '../../model/geometry.ts';
import type { ParamsOf } from '../../model/task/built-in-actions.ts';
import { hexOf, type LeafOf } from '../../model/task/recognition.ts';
import { failure, type Toolkit } from './toolkit.ts';

// Actions that look at the screen to decide what to do.

export async function swipeUntil(kit: Toolkit, params: ParamsOf<'swipe_until'>): Promise<void> {
  for (let swipes = 0; ; swipes++) {
    const sighting = await kit.look(params.recognition);
    if (sighting.hit) return void kit.lines.push(`Found after ${swipes} swipes.`);
    if (swipes === params.max_swipes || sighting.miss.futile) {
      throw failure(`After ${swipes} swipes, ${sighting.miss.reason}.`);
    }
    await kit.execute({ type: 'drag', params: params.swipe });
    await kit.pause(params.settle_ms);
  }
}

export function clickTopmostText(
  kit: Toolkit,
  { order, ...sought }: ParamsOf<'click_topmost_text'>,
): Promise<void> {
  const index = order === 'top' ? 0 : -1;
  const line: LeafOf<'ocr'> = { type: 'ocr', ...sought, order_by: 'vertical', index };
  return kit.tap(line, 'expected');
}

export async function ensureCheckbox(
  kit: Toolkit,
  params: ParamsOf<'ensure_checkbox'>,
): Promise<void> {
  const { phone, signal } = kit.crew;
  const [x, y] = await kit.onDevice([params.probe.x, params.probe.y]);
  // Video blurs the colour of a small tick.
  const screen = await phone.screen.capture(signal);
  if (!contains(boxOf(screen), [x, y]))
    throw failure(`"probe" ${formatBox([x, y])} is outside the screen.`);

  const at = (y * screen.width + x) * 4;
  const seen = [...screen.rgba.subarray(at, at + 3)];
  const isChecked = params.checked_rgb.every(
    (wanted, channel) => Math.abs(wanted - (seen[channel] ?? 0)) <= params.tolerance,
  );
  kit.lines.push(`It was ${isChecked ? 'checked' : 'not checked'} (${hexOf(seen)}).`);
  if (isChecked) return;
  await kit.tap(params.tap, 'tap');
  await kit.pause(params.settle_ms);
}
