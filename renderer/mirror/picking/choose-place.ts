import {
  type Box,
  centerOf,
  grow,
  type Point,
  scaleBox,
  scalePoint,
} from '../../../core/model/geometry.ts';
import { call } from '../../backend/client.ts';
import { useMirrorRequest } from '../../state/mirror-request.ts';
import type { Shot } from '../picture/shot.ts';
import { screenOf, toTaskScale } from '../task-space.ts';
import { beginPick, type Place } from './picks.ts';

/** Hands a place to whoever has asked the mirror for one, or else proposes a step for it. */
export function choosePlace(shot: Shot, place: Place): void {
  const { request } = useMirrorRequest.getState();
  if (!request) return beginPick(shot, place);
  if (request.wants === 'box' && place.kind === 'point') return;

  const box = boxAt(place);
  const scale = toTaskScale(shot.size);
  const screen = screenOf();
  request.answer({
    box: scaleBox(box, scale),
    point: scalePoint(centerOf(box), scale),
    png: async () =>
      (await shot.ask((picture_id) => call('picture.crop', { picture_id, box, screen }))).png,
  });
}

const POINT_REACH = 12;

export function boxAt(place: Place): Box {
  return place.kind === 'box' ? place.box : grow([...place.point, ...place.point], POINT_REACH);
}

export function boxBetween([ax, ay]: Point, [bx, by]: Point): Box {
  return [Math.min(ax, bx), Math.min(ay, by), Math.max(ax, bx), Math.max(ay, by)];
}
