import { sleep, sleepUntil } from '../../base/waiting.ts';
import { type Point, sameSize } from '../../model/geometry.ts';
import type { Hit } from '../../model/sighting.ts';
import { mayBeRetried, tapsRecognized } from '../../model/task/action.ts';
import type { ExpectChange, TaskNode } from '../../model/task/task.ts';
import { changeRatio, type Frame } from '../../vision/frame.ts';
import type { Raster } from '../../vision/pixels.ts';
import type { Crew } from '../crew.ts';
import { marksOfHit } from '../marks.ts';
import { because, type Failure } from '../run-context.ts';
import type { Sighted } from '../settle.ts';
import { cellsOf, isSweeping, MotionMap } from './motion-map.ts';

const LOOK_GAP_MS = 100;
/** Just after an input: a pressed button may show for only a frame or two. */
const FLASH_GAP_MS = 25;
/** Long enough for a caret to blink and for a clock to tick. */
const LEARN_MS = 1200;
/** How long a screen that is still giving way to another is waited out. */
const SETTLE_MS = 2000;
/** A change that shows just before the deadline gets this long to prove that it lasts. */
const OVERTIME_MS = 700;
const MOVED_RATIO = 0.01;

/** Where an action tapped, or why it failed. */
export interface Acted {
  point?: Point;
  failure?: Failure;
}

/** Acts, and fails unless the screen answers. The only place where the engine repeats an input. */
export async function actExpectingChange(
  crew: Crew,
  entry: Sighted & { node: TaskNode },
  expectation: ExpectChange,
  act: (hit: Hit) => Promise<Acted>,
): Promise<Failure | undefined> {
  const { journal, eyes, disturbances } = crew;
  const { node } = entry;
  const history = await watchIdleScreen(crew);
  const hit = await confirmTarget(crew, entry);
  if (!hit) {
    const error = `'${node.name}' showed, but was gone before the tap.`;
    return { kind: 'failure', error: because(node.else, error) };
  }
  // Finding the target again can take seconds, and what changed meanwhile is not the input's doing.
  const latest = cellsOf(await eyes.frame());
  const map = new MotionMap(sameSize(latest, history[0]) ? [...history, latest] : [latest]);

  for (let tries = 1; ; tries++) {
    const { point, failure } = await act(hit);
    if (failure || (await awaitChange(crew, map, expectation.within_ms))) return failure;

    // A stream that had stalled may show the change now.
    const hasStalled = await disturbances.findsStall();
    if (hasStalled && (await awaitChange(crew, map, expectation.within_ms))) return undefined;
    await disturbances.assertGameIsToBlame();
    const frame = await eyes.frame();
    if (map.isBlind) {
      const message = `The whole screen moves by itself, so whether '${node.name}' changed it is not known.`;
      journal.finding({ type: 'change_unknown', severity: 'warning', message }, frame);
      return undefined;
    }

    const hasRetries = tries <= expectation.retry;
    if (hasRetries && isSafeToRepeat(node, map, point, frame)) {
      journal.notice('input-repeated', `'${node.name}' changed nothing, so it is done again.`);
      continue;
    }
    const error =
      `After '${node.name}', the app stopped consuming input: nothing changed in ` +
      `${expectation.within_ms} ms${tries > 1 ? `, ${tries} times` : ''}.` +
      (hasRetries ? ' It was not repeated, as it may have had an effect that does not show.' : '');
    // The node's own reason speaks of a target that is missing, and would mislead here.
    return {
      kind: 'failure',
      error: because(expectation.else, error),
      frame,
      marks: marksOfHit(hit),
      diagnoses: [{ node: node.name, cause: 'wedged_input', message: error }],
    };
  }
}

/** The screen as it behaves when left alone, once the last input has had its effect. */
async function watchIdleScreen({ eyes, clock, signal }: Crew): Promise<[Raster, ...Raster[]]> {
  await sleepUntil(clock, eyes.graceEndsAt, signal);
  const settledAt = clock.now() + SETTLE_MS;
  let latest = cellsOf(await eyes.frame());
  let history: [Raster, ...Raster[]] = [latest];
  for (let endsAt = clock.now() + LEARN_MS; clock.now() < endsAt;) {
    await sleep(clock, LOOK_GAP_MS, signal);
    const previous = latest;
    latest = cellsOf(await eyes.frame());
    const hasTurned = latest.width !== previous.width;
    if (hasTurned || (clock.now() < settledAt && isSweeping(previous, latest))) {
      history = [latest];
      endsAt = Math.min(clock.now(), settledAt) + LEARN_MS;
    } else {
      history.push(latest);
    }
  }
  return history;
}

/** While the screen was being watched, the target may have moved or gone. */
async function confirmTarget(
  { eyes }: Crew,
  { node, hit, look }: Sighted & { node: TaskNode },
): Promise<Hit | null> {
  if (!tapsRecognized(node.action)) return hit;
  const now = eyes.look();
  const then = look.fetchedFrame;
  if (then && changeRatio(then, await now.frame(), hit.bbox) < MOVED_RATIO) return hit;
  return (await now.recognize(node.recognition)).hit;
}

async function awaitChange(crew: Crew, map: MotionMap, withinMs: number): Promise<boolean> {
  const { phone, eyes, clock, signal } = crew;
  const deadline = clock.now() + withinMs;
  for (;;) {
    // Not `eyes.frame()`, which would skip the frames that show a button being pressed.
    if (map.see(cellsOf(await phone.frames.current(signal)), clock.now())) return true;
    const overtimeMs = phone.stream.lagMs + (map.isInDoubt ? OVERTIME_MS : 0);
    if (clock.now() >= deadline + overtimeMs) return false;
    await sleep(clock, clock.now() < eyes.graceEndsAt ? FLASH_GAP_MS : LOOK_GAP_MS, signal);
  }
}

/** A button that so much as flashed has had its tap. */
function isSafeToRepeat(
  node: TaskNode,
  map: MotionMap,
  point: Point | undefined,
  { size }: Frame,
): boolean {
  if (!mayBeRetried(node.action) || map.isInDoubt) return false;
  return !point || !map.hasStirredNear([point[0] / size.width, point[1] / size.height]);
}
