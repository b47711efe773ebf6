import { type RefObject, useEffect, useLayoutEffect, useRef } from 'react';
import type { Point, Size } from '../../../core/model/geometry.ts';
import { modeOf, useMirror, zoomBy } from '../mirror-state.ts';
import { clampTo, turnWheel } from '../touch/stroke.ts';
import { pixelsPerPoint, pointOf } from './stage-element.ts';

const WHEEL_PER_DOUBLING = 300;

/** The wheel scrolls the game in Touch mode, and with Ctrl it zooms about the pointer. */
export function useWheel(view: RefObject<HTMLElement | null>, size: Size): void {
  const pivot = useRef<Point>(undefined);

  useEffect(() => {
    const element = view.current;
    const onWheel = (event: WheelEvent): void => {
      if (event.ctrlKey || event.metaKey) {
        const { left = 0, top = 0 } = element?.getBoundingClientRect() ?? {};
        pivot.current = [event.clientX - left, event.clientY - top];
        zoomBy(2 ** (-event.deltaY / WHEEL_PER_DOUBLING));
      } else if (modeOf(useMirror.getState()) === 'touch') {
        const scale = pixelsPerPoint(size);
        const at = clampTo(size, pointOf(event, size));
        turnWheel(at, [event.deltaX * scale, event.deltaY * scale], size);
      } else {
        return;
      }
      event.preventDefault();
    };
    // React's own wheel listener is passive, and could not keep the page from zooming.
    element?.addEventListener('wheel', onWheel, { passive: false });
    return () => element?.removeEventListener('wheel', onWheel);
  }, [view, size]);

  const zoom = useMirror((mirror) => mirror.zoom);
  const lastZoom = useRef(zoom);
  useLayoutEffect(() => {
    const element = view.current;
    if (!element) return;
    const growth = zoom / lastZoom.current;
    const [x, y] = pivot.current ?? [element.clientWidth / 2, element.clientHeight / 2];
    element.scrollTo((element.scrollLeft + x) * growth - x, (element.scrollTop + y) * growth - y);
    lastZoom.current = zoom;
    pivot.current = undefined;
  }, [view, zoom]);
}
