import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { PlayproofError } from '../../base/errors.ts';
import { writeAtomically } from '../../base/files.ts';
import { numbered } from '../../evidence/recorder/run-files.ts';
import { safeName } from '../../evidence/run-folder.ts';
import { formatValue, styleOf } from '../../model/edit/json-format.ts';
import {
  type Box,
  boxOf,
  formatSize,
  grow,
  intersect,
  type Point,
  sameSize,
  type Size,
  union,
} from '../../model/geometry.ts';
import { type Departure, departureOf, gestureOf } from '../../model/gesture.ts';
import type { Frame } from '../../vision/frame.ts';
import { encodePng } from '../../vision/image-file.ts';
import { readLines } from '../scene.ts';
import { pickedLine } from '../text-anchor.ts';
import { claimFolder } from './claim-folder.ts';
import type { Sight } from './draft-task.ts';
import type { Session } from './session.ts';

const REPLAY_VERSION = 1;
/** Only a tap moves a replay on. A screen that was left otherwise shows for this long. */
const FRAME_MS = 3000;
/** Of the shorter side: half a fingertip, and some to spare. */
const TAP_REACH_SHARE = 1 / 15;

export interface SavedReplay {
  path: string;
  taps: number;
  /** The screens that were left by something other than a tap, and so give way by time. */
  timed: number;
}

/** Writes screens, one after another, in the simulator's replay format. */
export class ReplayWriter {
  readonly folder: string;
  readonly #stages: { frames: string[]; tap?: Box }[] = [];
  #frames: string[] = [];
  #hasScrolled = false;
  #count = 0;
  #size: Size | undefined;

  constructor(replaysFolder: string, name: string) {
    // The simulator's options cannot hold a comma, and this leaves none.
    this.folder = claimFolder(replaysFolder, safeName(name));
  }

  async add(frame: Frame, { tapped, scrolled = false }: Departure, sight: Sight): Promise<void> {
    this.#size ??= frame.size;
    if (!sameSize(this.#size, frame.size)) {
      throw new PlayproofError(
        'bad-argument',
        `The display went from ${formatSize(this.#size)} to ${formatSize(frame.size)} at step ` +
          `${this.#count + 1}, and a replay has one size. Record each orientation on its own.`,
      );
    }
    const name = `frames/${numbered(++this.#count, 3)}.png`;
    await writeAtomically(join(this.folder, name), await encodePng(frame));
    this.#frames.push(name);
    this.#hasScrolled ||= scrolled;
    if (!tapped) return;

    // A task may rightly find its target on the screen from before the scroll, in another place.
    const tap = this.#hasScrolled ? boxOf(frame.size) : await tapBox(frame, tapped, sight);
    this.#stages.push({ frames: this.#frames, tap });
    this.#frames = [];
    this.#hasScrolled = false;
  }

  /** The last screen that was added is where the replay comes to rest. */
  async finish(): Promise<SavedReplay> {
    if (this.#frames.length === 0) {
      throw new PlayproofError('bad-argument', 'A replay ends on a screen with no tap. Add one.');
    }
    const stages = [...this.#stages, { frames: this.#frames }];
    const replay = { schema_version: REPLAY_VERSION, frame_ms: FRAME_MS, stages };
    const path = join(this.folder, 'session.json');
    await writeAtomically(path, `${formatValue(replay, 0, styleOf(''))}\n`);
    return { path, taps: this.#stages.length, timed: this.#count - stages.length };
  }

  /** Runs a step of the writing. If that fails, no half of a replay is left behind. */
  async orDiscard<T>(work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      await rm(this.folder, { recursive: true, force: true }).catch(() => {});
      throw error;
    }
  }
}

export function saveAsReplay(
  session: Session,
  writer: ReplayWriter,
  sight: Sight,
): Promise<SavedReplay> {
  return writer.orDiscard(async () => {
    for (const touch of session.touches) {
      sight.signal.throwIfAborted();
      const { images } = touch;
      await writer.add(await session.frame(images.before), departureOf(gestureOf(touch)), sight);
      if (touch !== session.touches.at(-1)) continue;
      await writer.add(await session.frame(images.after), {}, sight);
    }
    return writer.finish();
  });
}

/** Around the finger, and over the words that it touched, since a task taps those in the middle. */
async function tapBox(frame: Frame, point: Point, sight: Sight): Promise<Box> {
  const { width, height } = frame.size;
  const near = grow([...point, ...point], Math.round(Math.min(width, height) * TAP_REACH_SHARE));
  const words = pickedLine(await readLines(frame, sight), { point })?.bbox ?? near;
  return intersect(union(near, words), boxOf(frame.size));
}
