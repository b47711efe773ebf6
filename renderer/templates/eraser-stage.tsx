import './templates.css';
import { type PointerEvent, type ReactNode, type RefObject, useEffect, useRef } from 'react';
import { type Box, clamp, type Point } from '../../core/model/geometry.ts';

const ROOM = { width: 520, height: 300 };
const MAX_ZOOM = 12;
/** On the screen, so that the brush is as easy to steer at any zoom. */
const BRUSH_RADIUS = 9;

export type EraserTool = 'box' | 'brush';

interface EraserStageProps {
  label: string;
  image: ImageBitmap;
  canvas: RefObject<HTMLCanvasElement | null>;
  tool: EraserTool;
  /** In the image's pixels. */
  erased: Box[];
  outline: Box | null;
  /** Called with the whole stroke so far, and last with `isDone`. */
  onStroke: (boxes: Box[], isDone: boolean) => void;
}

/** The template, enlarged, with the erased parts cut out of it. */
export function EraserStage(props: EraserStageProps): ReactNode {
  const { label, image, canvas, tool, erased, outline, onStroke } = props;
  const { width, height } = image;
  const zoom = Math.min(ROOM.width / width, ROOM.height / height, MAX_ZOOM);
  const path = useRef<Point[]>([]);

  useEffect(() => {
    const context = canvas.current?.getContext('2d');
    if (!context) return;
    context.clearRect(0, 0, image.width, image.height);
    context.drawImage(image, 0, 0);
    for (const [left, top, right, bottom] of erased) {
      context.clearRect(left, top, right - left, bottom - top);
    }
  }, [canvas, image, erased]);

  function extend(event: PointerEvent, isDone: boolean): void {
    const { left, top } = event.currentTarget.getBoundingClientRect();
    path.current.push([
      clamp((event.clientX - left) / zoom, 0, width),
      clamp((event.clientY - top) / zoom, 0, height),
    ]);
    const points = path.current;
    onStroke(tool === 'box' ? spanOf(points) : dabsAlong(points, BRUSH_RADIUS / zoom), isDone);
    if (isDone) path.current = [];
  }

  function begin(event: PointerEvent): void {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    path.current = [];
    extend(event, false);
  }

  return (
    <div
      className="eraser-stage checkerboard"
      style={{ width: width * zoom, height: height * zoom }}
      onPointerDown={begin}
      onPointerMove={(event) => path.current.length > 0 && extend(event, false)}
      onPointerUp={(event) => path.current.length > 0 && extend(event, true)}
    >
      <canvas ref={canvas} role="img" aria-label={label} width={width} height={height} />
      {outline && (
        <div
          className="eraser-box"
          style={{
            left: clamp(outline[0], 0, width) * zoom,
            top: clamp(outline[1], 0, height) * zoom,
            right: (width - clamp(outline[2], 0, width)) * zoom,
            bottom: (height - clamp(outline[3], 0, height)) * zoom,
          }}
        />
      )}
    </div>
  );
}

/** Whole pixels, since a part of one would be left half transparent. */
function pixelsAround(left: number, top: number, right: number, bottom: number): Box {
  return [Math.floor(left), Math.floor(top), Math.ceil(right), Math.ceil(bottom)];
}

function spanOf(points: Point[]): Box[] {
  const [x1, y1] = points[0] ?? [0, 0];
  const [x2, y2] = points.at(-1) ?? [0, 0];
  return [pixelsAround(Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2), Math.max(y1, y2))];
}

/** A quick hand leaves gaps between its points, which are filled in. */
function dabsAlong(points: Point[], radius: number): Box[] {
  return points.flatMap(([toX, toY], index) => {
    const [fromX, fromY] = points[index - 1] ?? [toX, toY];
    const steps = Math.ceil(Math.hypot(toX - fromX, toY - fromY) / (radius / 2)) || 1;
    return Array.from({ length: steps }, (_, step) => {
      const x = toX + ((fromX - toX) * step) / steps;
      const y = toY + ((fromY - toY) * step) / steps;
      return pixelsAround(x - radius, y - radius, x + radius, y + radius);
    });
  });
}
