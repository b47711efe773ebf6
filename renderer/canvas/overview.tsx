import { useViewport } from '@xyflow/react';
import { type PointerEvent, type ReactNode, useMemo } from 'react';
import { encloses, grow, type Point, sizeOf } from '../../core/model/geometry.ts';
import { useEditor } from '../state/editor.ts';
import { boundsOf, CARD, placedOf } from './placed.ts';
import { sizeOfPane, visibleBox } from './use-camera.ts';

interface OverviewProps {
  pane: HTMLElement;
  lookAt: (point: Point) => void;
}

/** The minimap: the whole task as one path, whatever its size. The palette does its job by keys. */
export function Overview({ pane, lookAt }: OverviewProps): ReactNode {
  const placed = useEditor(placedOf);
  const visible = visibleBox(useViewport(), sizeOfPane(pane));
  const { bounds, cards } = useMemo(
    () => ({
      bounds: boundsOf(placed.values()),
      cards: [...placed.values()]
        .map(([x, y]) => `M${x} ${y}h${CARD.width}v${CARD.height}H${x}z`)
        .join(''),
    }),
    [placed],
  );
  if (encloses(visible, bounds)) return null;

  const frame = grow(bounds, CARD.height);
  const { width, height } = sizeOf(frame);
  const follow = (event: PointerEvent<SVGSVGElement>): void => {
    if (event.buttons !== 1) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const box = event.currentTarget.getBoundingClientRect();
    lookAt([
      frame[0] + ((event.clientX - box.left) / box.width) * width,
      frame[1] + ((event.clientY - box.top) / box.height) * height,
    ]);
  };
  return (
    <svg
      className="overview"
      viewBox={`${frame[0]} ${frame[1]} ${width} ${height}`}
      preserveAspectRatio="none"
      aria-hidden
      onPointerDown={follow}
      onPointerMove={follow}
    >
      <path d={cards} />
      <rect x={visible[0]} y={visible[1]} {...sizeOf(visible)} />
    </svg>
  );
}
