import { SHORT_SIDE_DP } from '../../phone/display.ts';
import type { Surface } from '../../phone/surface.ts';
import type { AppHost, Canvas2D, Size, View } from '../app.ts';

export type SystemHost = Pick<AppHost, 'size' | 'language'>;
export type Bounds = View['bounds'];

/** A view that can paint itself and be tapped. Its bounds are in dp. */
export interface Widget extends Omit<View, 'children' | 'clickable'> {
  paint?: (canvas: Canvas2D) => void;
  onTap?: () => void;
  children?: Widget[];
}

interface Behaviour {
  /** `screen` is in dp. */
  layout(screen: Size): Widget[];
  onKey?: (keycode: number) => void;
  /** `down` is how far the finger has moved, in dp. */
  onSwipe?: (down: number) => void;
}

const TOUCH_SLOP_DP = 24;

/** A still screen. One layout gives its picture, its hierarchy and its touch targets. */
export function systemScreen(host: SystemHost, behaviour: Behaviour): Surface {
  const pixelsPerDp = (): number => Math.min(host.size().width, host.size().height) / SHORT_SIDE_DP;
  const layout = (): Widget[] => {
    const { width, height } = host.size();
    return behaviour.layout({ width: width / pixelsPerDp(), height: height / pixelsPerDp() });
  };
  let press: { x: number; y: number } | undefined;

  return {
    update: () => false,
    draw(canvas) {
      canvas.scale(pixelsPerDp(), pixelsPerDp());
      for (const widget of flatten(layout())) {
        canvas.save();
        widget.paint?.(canvas);
        canvas.restore();
      }
    },
    touch(touch) {
      const x = touch.x / pixelsPerDp();
      const y = touch.y / pixelsPerDp();
      if (touch.phase === 'down') press = { x, y };
      if (touch.phase !== 'up' || !press) return;
      if (Math.hypot(x - press.x, y - press.y) > TOUCH_SLOP_DP)
        return behaviour.onSwipe?.(y - press.y);
      const hit = flatten(layout()).findLast(({ onTap, bounds }) => onTap && holds(bounds, x, y));
      hit?.onTap?.();
    },
    key: (keycode) => behaviour.onKey?.(keycode),
    type: () => false,
    views: () => layout().map((widget) => toView(widget, pixelsPerDp())),
  };
}

function flatten(widgets: Widget[]): Widget[] {
  return widgets.flatMap((widget) => [widget, ...flatten(widget.children ?? [])]);
}

function holds([left, top, right, bottom]: Bounds, x: number, y: number): boolean {
  return x >= left && x < right && y >= top && y < bottom;
}

function toView(widget: Widget, scale: number): View {
  const [left, top, right, bottom] = widget.bounds;
  return {
    ...widget,
    bounds: [left * scale, top * scale, right * scale, bottom * scale],
    clickable: widget.onTap !== undefined,
    children: widget.children?.map((child) => toView(child, scale)),
  };
}
