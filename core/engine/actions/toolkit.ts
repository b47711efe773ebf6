import type { z } from 'zod';
import { PlayproofError } from '../../base/errors.ts';
import { sleep } from '../../base/waiting.ts';
import { type Point, scalePoint, screenScale } from '../../model/geometry.ts';
import type { Hit, Sighting } from '../../model/sighting.ts';
import { actionSchema } from '../../model/task/action.ts';
import type { Target } from '../../model/task/built-in-actions.ts';
import type { Recognition } from '../../model/task/recognition.ts';
import { parseTolerantly } from '../../model/tolerant-parse.ts';
import type { Crew } from '../crew.ts';
import type { Failure, Skip } from '../run-context.ts';
import { settleTarget } from '../settle.ts';

export function failure(message: string): PlayproofError {
  return new PlayproofError('action-failed', message);
}

/** Reads what is written as in a task, or fails the action. */
export function parseOrFail<Value>(schema: z.ZodType<Value>, written: unknown, lead = ''): Value {
  const { value, complaints } = parseTolerantly(schema, written);
  if (value !== undefined) return value;
  throw failure(lead + complaints.map(({ message }) => message).join(' '));
}

/** Ends a long action, because a finding has decided where the run goes. */
export class Interruption extends Error {
  constructor(readonly effect: Skip | Failure) {
    super('A finding has interrupted the action.');
  }
}

/** What custom actions are made of, for the length of one. Whatever goes wrong throws. */
export class Toolkit {
  /** The action's `stdout`. */
  readonly lines: string[] = [];

  /** @param hit What the step recognised. */
  constructor(
    readonly crew: Crew,
    readonly hit: Hit,
  ) {}

  look(recognition: Recognition): Promise<Sighting> {
    return this.crew.eyes.look().recognize(recognition);
  }

  /** A look for an action that will act again on a miss. */
  async lookOut(recognition: Recognition): Promise<Sighting> {
    const look = this.crew.eyes.look();
    const sighting = await look.recognize(recognition);
    if (!sighting.hit) await this.heedFindings(look);
    return sighting;
  }

  /** Throws once a crash or a watchdog has made it pointless to go on. */
  async heedFindings(look = this.crew.eyes.look()): Promise<void> {
    const { crashes, watchdogs } = this.crew;
    const effect = (await crashes.check()) ?? (await watchdogs.check(look));
    if (effect) throw new Interruption(effect);
    if (crashes.sawCrash) throw failure('The app went down meanwhile.');
  }

  /** @param written An action as in a task. */
  async execute(written: object, hit = this.hit, signal?: AbortSignal): Promise<void> {
    const action = parseOrFail(actionSchema, written);
    let fault: string | undefined;
    for await (const { result } of this.crew.hands.perform(action, hit, signal)) {
      fault = result.ok ? undefined : result.stderr;
    }
    if (fault !== undefined) throw failure(fault);
  }

  /** @param role The param that names the target. */
  async tap(target: Target, role: string): Promise<void> {
    await this.execute({ type: 'click', target: 'recognized' }, await this.#resolve(target, role));
  }

  pause(ms: number): Promise<void> {
    return sleep(this.crew.clock, ms, this.crew.signal);
  }

  /** From the task's pixels to the device's. */
  async onDevice(point: Point): Promise<Point> {
    const { phone, task, signal } = this.crew;
    return scalePoint(point, screenScale(task.screen, await phone.displaySize(signal)));
  }

  async onTask(point: Point): Promise<Point> {
    const { phone, task, signal } = this.crew;
    const { x, y } = screenScale(task.screen, await phone.displaySize(signal));
    return scalePoint(point, { x: 1 / x, y: 1 / y });
  }

  async #resolve(target: Target, role: string): Promise<Hit> {
    if (target.type === 'place') {
      return { channel: 'place', center: await this.#placeOf(target, role), text: '', score: 1 };
    }
    const { crew } = this;
    const look = crew.eyes.look();
    const sighting = await look.recognize(target);
    if (!sighting.hit) throw failure(`"${role}" is not on the screen: ${sighting.miss.reason}.`);
    const settled = await settleTarget(crew, crew.eyes, target, { hit: sighting.hit, look });
    if (!settled) throw failure(`"${role}" showed, but was gone before the tap.`);
    return settled.hit;
  }

  async #placeOf(
    { x, y, nx, ny }: Extract<Target, { type: 'place' }>,
    role: string,
  ): Promise<Point> {
    const { width, height } = await this.crew.phone.displaySize(this.crew.signal);
    if (nx !== undefined && ny !== undefined) {
      return [
        Math.min(width - 1, Math.round(nx * width)),
        Math.min(height - 1, Math.round(ny * height)),
      ];
    }
    if (x === undefined || y === undefined)
      throw failure(`"${role}" needs a "type", or nx and ny, or x and y.`);
    const point = await this.onDevice([x, y]);
    if (point[0] >= 0 && point[0] < width && point[1] >= 0 && point[1] < height) return point;
    throw failure(`"${role}" is outside the ${width}×${height} screen. Set the task's "screen".`);
  }
}
