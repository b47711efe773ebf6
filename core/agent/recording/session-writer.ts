import { join } from 'node:path';
import { localIsoTime, systemClock } from '../../base/clock.ts';
import { writeAtomically } from '../../base/files.ts';
import { unstoppable } from '../../base/waiting.ts';
import { numbered } from '../../evidence/recorder/run-files.ts';
import { timeName } from '../../evidence/run-folder.ts';
import { formatValue, styleOf } from '../../model/edit/json-format.ts';
import { type Box, clamp, type Point, type Size, sizeOf } from '../../model/geometry.ts';
import {
  type Calibration,
  type Manifest,
  type RecordedTouch,
  RECORDING_VERSION,
  type RecordingStatus,
} from '../../model/recording.ts';
import { cropFrame } from '../../vision/crop.ts';
import { encodePng } from '../../vision/image-file.ts';
import type { VisionWorkers } from '../../vision/workers.ts';
import { claimFolder } from './claim-folder.ts';
import { MANIFEST } from './session.ts';
import type { SeenTouch } from './touch-watch.ts';

const ANCHOR_SIDE = 120;

/** Writes a recording's folder as it goes, so that one that is killed can still be drafted. */
export class SessionWriter {
  readonly #manifest: Manifest;
  readonly #startedAt = { time: systemClock.now(), date: systemClock.date() };

  constructor(
    recordingsFolder: string,
    device_id: string,
    calibration: Calibration,
    private readonly workers: VisionWorkers,
  ) {
    const name = timeName(this.#startedAt.date).replace(/_\d+$/, '');
    this.#manifest = {
      schema_version: RECORDING_VERSION,
      device_id,
      session_dir: claimFolder(recordingsFolder, name),
      started_at: localIsoTime(this.#startedAt.date),
      stopped_at: null,
      calibration,
      gesture_count: 0,
      gestures: [],
    };
  }

  status(): RecordingStatus {
    const { schema_version: _version, gestures, ...head } = this.#manifest;
    const fullPaths = <Images extends Record<string, string>>(images: Images): Images => ({
      ...images,
      ...Object.fromEntries(Object.entries(images).map(([role, name]) => [role, this.#path(name)])),
    });
    return {
      ...head,
      manifest_path: this.#path(MANIFEST),
      gestures: gestures.map(({ frames: _frames, images, ...rest }) => ({
        ...rest,
        images: fullPaths(images),
      })),
    };
  }

  async add({ touch, at, before, earlier, after }: SeenTouch): Promise<void> {
    const index = this.#manifest.gestures.length + 1;
    const write = async (role: string, png: Uint8Array): Promise<string> => {
      const name = `g${numbered(index, 3)}_${role}.png`;
      await writeAtomically(this.#path(name), Buffer.from(png));
      return name;
    };
    const box = anchorBox(touch.down_point, before.size);
    const anchor = await cropFrame(this.workers, before, { box, size: sizeOf(box) }, unstoppable());
    const images: RecordedTouch['images'] = {
      before: await write('before', await encodePng(before)),
      anchor: await write('anchor', anchor.png),
      ...(earlier && { earlier: await write('earlier', await encodePng(earlier)) }),
      after: await write('after', await encodePng(await after)),
    };

    const t_offset_ms = Math.round(at - this.#startedAt.time);
    const recorded_at = localIsoTime(new Date(this.#startedAt.date.getTime() + t_offset_ms));
    const entry = { pointer_frames: touch.frames.length, t_offset_ms, recorded_at, images };
    this.#manifest.gesture_count = this.#manifest.gestures.push({ index, ...touch, ...entry });
    await this.save();
  }

  async finish(): Promise<void> {
    this.#manifest.stopped_at = localIsoTime(systemClock.date());
    await this.save();
  }

  save(): Promise<void> {
    const text = `${formatValue(this.#manifest, 0, styleOf(''))}\n`;
    return writeAtomically(this.#path(MANIFEST), text);
  }

  #path(name: string): string {
    return join(this.#manifest.session_dir, name);
  }
}

/** A square around the touch, which is pushed in from the screen's edges. */
function anchorBox([x, y]: Point, { width, height }: Size): Box {
  const side = Math.min(ANCHOR_SIDE, width, height);
  const left = clamp(x - Math.floor(side / 2), 0, width - side);
  const top = clamp(y - Math.floor(side / 2), 0, height - side);
  return [left, top, left + side, top + side];
}
