import { boxOf, contains, formatBox, orientLike } from '../../model/geometry.ts';
import type { ParamsOf } from '../../model/task/built-in-actions.ts';
import { hexOf, type LeafOf, type Recognition } from '../../model/task/recognition.ts';
import { failure, type Toolkit } from './toolkit.ts';

// Actions that look at the screen to decide what to do.

export function swipeUntil(kit: Toolkit, params: ParamsOf<'swipe_until'>): Promise<void> {
  const swipe = swiper(kit, params.swipe, params.settle_ms);
  return swipeTo(kit, params.recognition, swipe, (swipes) => swipes === params.max_swipes);
}

function swiper(kit: Toolkit, params: object, settleMs: number): () => Promise<void> {
  return async () => {
    await kit.execute({ type: 'drag', params });
    await kit.pause(settleMs);
  };
}

async function swipeTo(
  kit: Toolkit,
  sought: Recognition,
  swipe: () => Promise<void>,
  givesUpAfter: (swipes: number) => boolean,
): Promise<void> {
  for (let swipes = 0; ; swipes++) {
    const sighting = await kit.lookOut(sought);
    if (sighting.hit) return void kit.lines.push(`Found after ${inWords(swipes)}.`);
    if (givesUpAfter(swipes) || sighting.miss.futile) {
      throw failure(`After ${inWords(swipes)}, ${sighting.miss.reason}.`);
    }
    await swipe();
  }
}

function inWords(swipes: number): string {
  return swipes === 1 ? '1 swipe' : `${swipes} swipes`;
}

/** A finger's way in fractions of the screen: against the scroll, and clear of the edges' gestures. */
const STROKES = {
  down: [0.5, 0.7, 0.5, 0.35],
  up: [0.5, 0.35, 0.5, 0.7],
  left: [0.25, 0.5, 0.75, 0.5],
  right: [0.75, 0.5, 0.25, 0.5],
} as const;

export async function scroll(kit: Toolkit, params: ParamsOf<'scroll'>): Promise<void> {
  const { phone, task, clock, signal } = kit.crew;
  const display = await phone.displaySize(signal);
  // A drag is given in the task's pixels.
  const [drawnWidth, drawnHeight] = task.screen ?? [display.width, display.height];
  const { width, height } = orientLike({ width: drawnWidth, height: drawnHeight }, display);
  const [x1, y1, x2, y2] = STROKES[params.direction].map((share, at) =>
    Math.round(share * (at % 2 ? height : width)),
  );
  const swipe = swiper(kit, { x1, y1, x2, y2 }, params.settle_ms);
  if (!params.until) return swipe();

  // A swipe must not land on the screen that the last input is about to replace.
  await kit.pause(kit.crew.eyes.graceEndsAt - clock.now());
  const deadline = clock.now() + params.timeout_ms;
  await swipeTo(kit, params.until, swipe, () => clock.now() >= deadline);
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
