import { type DOMAttributes, type PointerEvent, useRef, useState } from 'react';
import { type Box, type Point, type Size, sizeOf } from '../../../core/model/geometry.ts';
import { useMirrorRequest } from '../../state/mirror-request.ts';
import { useMirror } from '../mirror-state.ts';
import { boxBetween, choosePlace } from '../picking/choose-place.ts';
import { endPick } from '../picking/picks.ts';
import { viewer } from '../picture/viewer.ts';
import { clampTo, endWheel, Stroke } from '../touch/stroke.ts';
import { pixelsPerPoint, pointOf } from './stage-element.ts';

/** In CSS pixels. A box any thinner is a click that slipped. */
const LEAST_DRAG = 4;
/** In display pixels, which is what counts once the picture is magnified. */
const LEAST_BOX = 4;

interface Drag {
  move(point: Point): void;
  end(point: Point, at: number): void;
  cancel(at: number): void;
}

/** Turns the pointer on the stage into touches or picks. `box` is the one being dragged out. */
export function usePointer(
  size: Size,
  onTouch: () => void,
): { box: Box | null; handlers: DOMAttributes<HTMLElement> } {
  const [box, setBox] = useState<Box | null>(null);
  const drag = useRef<Drag>(undefined);

  function touch(from: Point, at: number): Drag {
    endWheel();
    onTouch();
    let last = clampTo(size, from);
    const stroke = new Stroke(last, at);
    return {
      move: (point) => stroke.move((last = clampTo(size, point))),
      end: (point, endedAt) => stroke.end(clampTo(size, point), endedAt),
      cancel: (endedAt) => stroke.end(last, endedAt),
    };
  }

  /** The picture stands still from the press on, so the box is drawn on the frame that it cuts. */
  function pick(from: Point): Drag {
    viewer.pause('drag');
    const shot = viewer.shot();
    // Any failure comes again, and is told, with the proposal.
    if (!useMirrorRequest.getState().request) shot?.hold(true).catch(() => {});
    const cancel = (): void => {
      setBox(null);
      viewer.resume('drag');
    };
    return {
      move: (point) => setBox(boxBetween(from, point)),
      end(point) {
        const dragged = boxBetween(from, point);
        const { width, height } = sizeOf(dragged);
        const least = Math.max(LEAST_BOX, LEAST_DRAG * pixelsPerPoint(size));
        if (shot && Math.min(width, height) >= least) {
          choosePlace(shot, { kind: 'box', box: dragged });
        } else if (shot) {
          choosePlace(shot, { kind: 'point', point: clampTo(size, from) });
        }
        cancel();
      },
      cancel,
    };
  }

  const handlers: DOMAttributes<HTMLElement> = {
    onPointerDown(event) {
      if (event.button !== 0 || drag.current) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      const point = pointOf(event, size);
      drag.current = isPick(event) ? pick(point) : touch(point, event.timeStamp);
      endPick();
    },
    onPointerMove: (event) => drag.current?.move(pointOf(event, size)),
    onPointerUp(event) {
      drag.current?.end(pointOf(event, size), event.timeStamp);
      drag.current = undefined;
    },
    onLostPointerCapture(event) {
      drag.current?.cancel(event.timeStamp);
      drag.current = undefined;
    },
  };
  return { box, handlers };
}

/** Alt gives the other mode, for one stroke. */
function isPick({ altKey }: PointerEvent): boolean {
  const { mode, standIn } = useMirror.getState();
  if (standIn || useMirrorRequest.getState().request) return true;
  return (mode === 'pick') !== altKey;
}
