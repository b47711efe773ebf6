import { join } from 'node:path';
import { localIsoTime, systemClock } from '../../base/clock.ts';
import { isFile, writeAtomically } from '../../base/files.ts';
import type { Device } from '../../device/device.ts';
import { safeName } from '../../evidence/run-folder.ts';
import { type Calibration, calibrationSchema, RECORDING_VERSION } from '../../model/recording.ts';
import { readJsonFile } from '../../project/json-file.ts';

export interface Calibrated {
  cached: boolean;
  calibration: Calibration;
  path: string;
  recalibrated_reason?: string;
}

/** Asks a device how its touch panel lies on its display. */
export async function probeTouchscreens(device: Device, signal: AbortSignal): Promise<Calibration> {
  const [touchscreens, { width, height }] = await Promise.all([
    device.glass.touchscreens(signal),
    device.screen.naturalSize(signal),
  ]);
  const [first] = touchscreens;
  return {
    schema_version: RECORDING_VERSION,
    event_device: first.path,
    max_x: first.x[1],
    max_y: first.y[1],
    screen_width: width,
    screen_height: height,
    calibrated_at: localIsoTime(systemClock.date()),
    touchscreens,
  };
}

/** The calibration on file, while the display's size is unchanged, and otherwise a new one. */
export async function calibrate(
  device: Device,
  { outFolder, force }: { outFolder: string; force: boolean },
  signal: AbortSignal,
): Promise<Calibrated> {
  const path = join(outFolder, 'touch_calibration', `${safeName(device.serial)}.json`);
  const known = force ? 'it was asked for' : await readKnown(path, device, signal);
  if (typeof known !== 'string') return { cached: true, calibration: known, path };

  const calibration = await probeTouchscreens(device, signal);
  await writeAtomically(path, `${JSON.stringify(calibration, null, 2)}\n`);
  return { cached: false, calibration, path, recalibrated_reason: known };
}

/** The calibration on file, or why there is none that serves. */
async function readKnown(
  path: string,
  device: Device,
  signal: AbortSignal,
): Promise<Calibration | string> {
  if (!isFile(path)) return 'there was none on file';
  const known = await readJsonFile(path, calibrationSchema).catch(() => undefined);
  if (!known) return 'the one on file could not be read';
  const { width, height } = await device.screen.naturalSize(signal);
  const isSameSize = known.screen_width === width && known.screen_height === height;
  return isSameSize ? known : "the display's size has changed";
}
