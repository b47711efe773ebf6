import { PlayproofError } from '../base/errors.ts';
import { sleep } from '../base/waiting.ts';
import { gestureFrames } from '../device/input/gestures.ts';
import { TAP_MS } from '../device/input/input.ts';
import {
  boxOf,
  contains,
  formatBox,
  formatSize,
  type Point,
  type Scale,
  scalePoint,
  screenScale,
  UNSCALED,
} from '../model/geometry.ts';
import { type ActionResult, OK } from '../model/run-result.ts';
import type { Hit } from '../model/sighting.ts';
import {
  type Action,
  type CustomAction,
  type InputAction,
  isInputAction,
  missingParams,
} from '../model/task/action.ts';
import type { AppUnderTest } from './app-under-test.ts';
import type { Disturbances } from './disturbances.ts';
import type { Eyes } from './eyes.ts';
import { isActionFailure, type RunContext } from './run-context.ts';
import { waitUntilStill } from './settle.ts';

/** One go at an action. `point` is where a tap landed. */
export interface Shot {
  result: ActionResult;
  point?: Point;
}

const FREEZE_INTERVAL_MS = 200;
const FREEZE_THRESHOLD = 0.01;

/** Carries out actions. A failure that is the task's or the game's is a result; the device's throws. */
export class Hands {
  constructor(
    private readonly context: RunContext,
    private readonly eyes: Eyes,
    private readonly app: AppUnderTest,
    private readonly disturbances: Disturbances,
    private readonly runCustom: (action: CustomAction, hit: Hit) => Promise<ActionResult>,
  ) {}

  /** Yields each shot as it is made. */
  async *perform(action: Action, hit: Hit, signal = this.context.signal): AsyncGenerator<Shot> {
    if (isInputAction(action)) {
      for (let shot = 0; shot < action.params.repeat; shot++) {
        if (shot > 0) await this.#pauseBetweenShots(action);
        signal.throwIfAborted();
        yield await attempt(() => this.#input(action, hit));
      }
    } else if (action.type === 'wait') {
      await sleep(this.context.clock, action.params.duration_ms, signal);
      yield { result: OK };
    } else if (action.type === 'custom') {
      yield { result: await this.runCustom(action, hit) };
    }
  }

  async pressKey(keycode: number): Promise<void> {
    this.app.beforeInput();
    await this.context.phone.input.key(keycode, this.context.signal);
    this.eyes.noteInput();
  }

  async #pauseBetweenShots({ params }: InputAction): Promise<void> {
    const timeout_ms = params.repeat_wait_freezes_ms;
    if (timeout_ms > 0) {
      const interval_ms = Math.min(FREEZE_INTERVAL_MS, timeout_ms);
      const stillness = { timeout_ms, interval_ms, threshold: FREEZE_THRESHOLD };
      await waitUntilStill(this.context, this.eyes, stillness);
    }
    await sleep(this.context.clock, params.repeat_delay_ms, this.context.signal);
  }

  async #input(action: InputAction, hit: Hit): Promise<Shot> {
    const missing = missingParams(action);
    if (missing) throw new PlayproofError('action-failed', `"${action.type}" needs ${missing}.`);
    this.app.beforeInput();
    const point = await this.#send(action, hit);
    this.eyes.noteInput(point && { point, text: hit.text });
    return { result: OK, point };
  }

  /** `missingParams` has vouched for the params that the schema leaves optional. */
  async #send(action: InputAction, hit: Hit): Promise<Point | undefined> {
    const { phone, config, signal } = this.context;
    switch (action.type) {
      case 'click': {
        if (action.target && hit.channel !== 'ui_text') await this.#assertStillFacing();
        const point = action.target ? centerToTap(hit) : await this.#pointToTap(action.params);
        await phone.input.press(point, TAP_MS, signal);
        return point;
      }
      case 'drag': {
        const { x1 = 0, y1 = 0, x2 = 0, y2 = 0, duration_ms } = action.params;
        const scale = await this.#scale();
        const ms = duration_ms ?? config.execution.default_swipe_duration_ms;
        await phone.input.swipe(
          scalePoint([x1, y1], scale),
          scalePoint([x2, y2], scale),
          ms,
          signal,
        );
        return undefined;
      }
      case 'gesture':
        await phone.input.gesture(gestureFrames(action.params, await this.#scale()), signal);
        return undefined;
      case 'input_text':
        await phone.input.type(action.params.text ?? '', signal);
        return undefined;
      case 'key':
        await phone.input.key(action.params.keycode, signal);
        return undefined;
    }
  }

  async #assertStillFacing(): Promise<void> {
    if (!this.disturbances.hasTurnedSince(this.eyes.lastFrame)) return;
    await this.disturbances.assertNotTurned();
    throw new PlayproofError('action-failed', 'The app turned the display just before the tap.');
  }

  async #pointToTap({ x = 0, y = 0 }: { x?: number; y?: number }): Promise<Point> {
    const { phone, task, signal } = this.context;
    const display = await phone.displaySize(signal);
    const point = scalePoint([x, y], screenScale(task.screen, display));
    if (contains(boxOf(display), point)) return point;
    const message =
      `${formatBox(point)} is outside the ${formatSize(display)} screen. ` +
      'Set the task\'s "screen" to the resolution that it was drawn at.';
    throw new PlayproofError('action-failed', message);
  }

  async #scale(): Promise<Scale> {
    const { phone, task, signal } = this.context;
    return task.screen ? screenScale(task.screen, await phone.displaySize(signal)) : UNSCALED;
  }
}

async function attempt(act: () => Promise<Shot>): Promise<Shot> {
  try {
    return await act();
  } catch (error) {
    if (!isActionFailure(error)) throw error;
    return { result: { ok: false, stdout: '', stderr: error.message } };
  }
}

function centerToTap({ center, channel }: Hit): Point {
  if (center) return center;
  const message = `A hit of "${channel}" has no place to tap. Give params x and y instead.`;
  throw new PlayproofError('action-failed', message);
}
