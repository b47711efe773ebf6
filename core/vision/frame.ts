import {
  areaOf,
  type Box,
  boxOf,
  intersect,
  sameSize,
  type Scale,
  scaleBetween,
  scaleBox,
  type Size,
} from '../model/geometry.ts';
import { type Cutout, cutOut, type Picture } from './picture.ts';
import { readGrey, readRgb } from './pixels.ts';

/** The screen at one moment. */
export interface Frame {
  /** In device pixels, which all coordinates use. A video's picture can be smaller. */
  size: Size;
  picture: Picture;
  /** When it arrived, or for a screenshot, when it was asked for. */
  capturedAt: number;
}

/** A frame of a saved image, or of anything else that is not live. */
export function stillFrame(picture: Picture, capturedAt = 0): Frame {
  return { size: { width: picture.width, height: picture.height }, picture, capturedAt };
}

/** From device pixels to the picture's. */
export function pictureScale(frame: Frame): Scale {
  return scaleBetween(frame.size, frame.picture);
}

export function toPicture(frame: Frame, box: Box): Box {
  return intersect(scaleBox(box, pictureScale(frame)), boxOf(frame.picture));
}

function toDevice(frame: Frame, box: Box): Box {
  return scaleBox(box, scaleBetween(frame.picture, frame.size));
}

const CHANGED_LEVELS = 16;

/** The fraction of pixels, in `box` or else everywhere, whose grey level differs clearly. */
export function changeRatio(before: Frame, after: Frame, box = boxOf(before.size)): number {
  if (before.picture === after.picture) return 0;
  if (!sameSize(before.picture, after.picture)) return 1;
  const region = toPicture(before, box);
  if (areaOf(region) === 0) return 0;

  const first = readGrey(before.picture, region).data;
  const second = readGrey(after.picture, region).data;
  let changed = 0;
  for (let at = 0; at < first.length; at++) {
    if (Math.abs((first[at] ?? 0) - (second[at] ?? 0)) >= CHANGED_LEVELS) changed++;
  }
  return changed / first.length;
}

/** Along the shorter side. */
const COARSE_CELLS = 90;
/** Animation, a fade and a changed button leave more than this. Two dialogs on one backdrop have less. */
const SAME_SCREEN_CORRELATION = 0.88;

/** Whether two frames show one screen. Unlike `changeRatio`, it sees through a fade. */
export function isSameScreen({ picture: a }: Frame, { picture: b }: Frame): boolean {
  if (!sameSize(a, b)) return false;
  const side = Math.max(1, Math.round(Math.min(a.width, a.height) / COARSE_CELLS));
  const centred = (picture: Picture): number[] => {
    const levels = Array.from(readRgb(picture, boxOf(picture), side).data);
    const mean = levels.reduce((sum, level) => sum + level, 0) / levels.length;
    return levels.map((level) => level - mean);
  };
  const dot = (x: number[], y: number[]): number =>
    x.reduce((sum, each, at) => sum + each * (y[at] ?? 0), 0);
  const [first, second] = [centred(a), centred(b)];
  const most = Math.sqrt(dot(first, first) * dot(second, second));
  return most > 0 && dot(first, second) / most >= SAME_SCREEN_CORRELATION;
}

const TINT_LEVELS = 3;
const TINTED_SHARE = 0.6;

/** Whether most of a box has become lighter, or most of it darker, as a pressed button does. */
export function isTinted(before: Frame, after: Frame, box: Box): boolean {
  if (!sameSize(before.picture, after.picture)) return false;
  const region = toPicture(before, box);
  const first = readGrey(before.picture, region).data;
  const second = readGrey(after.picture, region).data;
  const shareShifted = (sign: number): number =>
    second.filter((level, at) => sign * (level - (first[at] ?? 0)) >= TINT_LEVELS).length /
    first.length;
  return shareShifted(1) >= TINTED_SHARE || shareShifted(-1) >= TINTED_SHARE;
}

/** H.264 wavers by a few levels where nothing has moved. */
const CODEC_NOISE_LEVELS = 6;

/** Whether two cutouts are so alike that no recogniser could tell them apart. */
export function isUnchanged(
  { picture: a }: Cutout,
  { picture: b }: Cutout,
  isExact = false,
): boolean {
  if (a.format !== b.format || !sameSize(a, b)) return false;
  if (a.data === b.data || Buffer.compare(a.data, b.data) === 0) return true;
  if (isExact || a.format === 'rgba') return false;
  for (let at = 0; at < a.data.length; at++) {
    if (Math.abs((a.data[at] ?? 0) - (b.data[at] ?? 0)) > CODEC_NOISE_LEVELS) return false;
  }
  return true;
}

/** A box of a frame, with the way back from its own pixels to the device's. */
export interface Region {
  /** In device pixels. */
  box: Box;
  cutout: Cutout;
  toDevice(inWindow: Box): Box;
}

export function regionOf(frame: Frame, box: Box): Region {
  const inPicture = toPicture(frame, box);
  const [left, top] = inPicture;
  return {
    box,
    cutout: cutOut(frame.picture, inPicture),
    toDevice: ([x1, y1, x2, y2]) => toDevice(frame, [left + x1, top + y1, left + x2, top + y2]),
  };
}
