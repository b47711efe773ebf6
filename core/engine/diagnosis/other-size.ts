import { encloses, formatBox, formatSize, scaleBox } from '../../model/geometry.ts';
import type { Hit } from '../../model/sighting.ts';
import { describeRecognition, type Leaf, type LeafOf } from '../../model/task/recognition.ts';
import type { Task } from '../../model/task/task.ts';
import type { Look } from '../look.ts';

type Screen = Task['screen'];

interface Resized {
  reason: string;
  strayed: Hit;
  factor: number;
}

/** The shorter sides of the screens that tasks are drawn at. */
const USUAL_SIDES = [480, 540, 720, 900, 1080, 1200, 1440];

/**
 * Looks for a thing as it would show if it had been drawn on another screen.
 * @param strayed Where it matches as it is, if that is outside its ROI.
 */
export async function findAtOtherSize(
  leaf: Leaf,
  strayed: Hit | undefined,
  look: Look,
  screen: Screen,
): Promise<Resized | undefined> {
  const { size } = await look.frame();
  const side = Math.min(...(screen ?? [size.width, size.height]));
  const factors = USUAL_SIDES.filter((usual) => usual !== side).map((usual) => side / usual);
  const found =
    leaf.type === 'template'
      ? !strayed && (await templateAt(factors, leaf, look))
      : !screen && strayed && textAt(factors, leaf, strayed);
  if (!found) return undefined;

  const remedy = screen
    ? `It was not cut at the task's ${screen.join('×')}, or the game has resized it`
    : `The task seems drawn for another screen than ${formatSize(size)}. Set its "screen"`;
  const reason =
    `${describeRecognition(leaf)} shows ${found.factor.toFixed(2)} times as large, ` +
    `at ${formatBox(found.strayed.bbox ?? [0, 0])}. ${remedy}`;
  return { ...found, reason };
}

async function templateAt(
  factors: number[],
  leaf: LeafOf<'template'>,
  look: Look,
): Promise<Omit<Resized, 'reason'> | undefined> {
  let best: Omit<Resized, 'reason'> | undefined;
  for (const factor of factors) {
    const { hit } = await look.recognize({ ...leaf, roi: undefined, scales: [factor] });
    if (hit && hit.score > (best?.strayed.score ?? 0)) best = { strayed: hit, factor };
  }
  return best;
}

/** Text is read at any size, so only its ROI tells: scaled, it would hold the text again. */
function textAt(
  factors: number[],
  { roi }: Leaf,
  strayed: Hit,
): Omit<Resized, 'reason'> | undefined {
  const { bbox } = strayed;
  const fitting = factors.filter(
    (factor) => roi && bbox && encloses(scaleBox(roi, { x: factor, y: factor }), bbox),
  );
  const factor = fitting[Math.floor(fitting.length / 2)];
  return factor === undefined ? undefined : { strayed, factor };
}
