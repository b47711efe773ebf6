import { type KeyboardEvent, useState } from 'react';
import { areaOf, boxOf, centerOf, type Point, type Size } from '../../../core/model/geometry.ts';
import { useMirrorRequest } from '../../state/mirror-request.ts';
import { useMirror } from '../mirror-state.ts';
import { boxBetween, choosePlace } from '../picking/choose-place.ts';
import { acceptPick, endPick, type Place, usePick } from '../picking/picks.ts';
import { viewer } from '../picture/viewer.ts';
import { clampTo, Stroke } from '../touch/stroke.ts';
import { ARROWS } from './stage-element.ts';

/** Of the shorter side. */
const STEP_SHARE = 1 / 36;

/** Picking by keyboard: arrows move a cursor, and with Shift they draw a box from it. */
export function useCursor(size: Size): {
  place: Place | null;
  onKeyDown: (event: KeyboardEvent) => void;
  hide: () => void;
} {
  const middle = centerOf(boxOf(size));
  const [cursor, setCursor] = useState({ from: middle, to: middle, isShown: false });
  const to = clampTo(size, cursor.to);
  const box = boxBetween(clampTo(size, cursor.from), to);
  const place: Place = areaOf(box) > 0 ? { kind: 'box', box } : { kind: 'point', point: to };

  function move([dx, dy]: Point, { altKey, shiftKey }: KeyboardEvent): void {
    const step = altKey ? 1 : Math.min(size.width, size.height) * STEP_SHARE;
    const moved = clampTo(size, [to[0] + dx * step, to[1] + dy * step]);
    endPick();
    setCursor({ from: shiftKey ? cursor.from : moved, to: moved, isShown: true });
  }

  function enter(): void {
    const { pick } = usePick.getState();
    const shot = viewer.shot();
    if (pick) acceptPick(pick);
    else if (!cursor.isShown) setCursor({ ...cursor, isShown: true });
    else if (shot) choosePlace(shot, place);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey) return;
    const arrow = ARROWS.get(event.key);
    if (arrow) {
      move(arrow, event);
    } else if (event.key === 'Enter') {
      enter();
    } else if (event.key === ' ' && cursor.isShown && !useMirror.getState().standIn) {
      new Stroke(to, event.timeStamp).end(to, event.timeStamp);
    } else if (event.key === 'Escape') {
      useMirrorRequest.getState().request?.answer(null);
      endPick();
      setCursor({ from: to, to, isShown: false });
    } else {
      return;
    }
    event.preventDefault();
  }

  const hide = (): void => setCursor({ ...cursor, isShown: false });
  return { place: cursor.isShown ? place : null, onKeyDown, hide };
}
