import type { Surface } from '../../phone/surface.ts';
import type { App, Canvas2D, Size } from '../app.ts';
import { systemScreen, type Bounds, type SystemHost, type Widget } from './system-screen.ts';
import { paintWallpaper } from './wallpaper.ts';
import { DATE, paintSystemBars, paintText, textView, TIME } from './widgets.ts';

const ID = 'com.android.launcher3:id';
const MARGIN = 12;
const CELL = { width: 84, height: 88 };
const GRID_TOP = 176;
const ICON_SIZE = 56;
const ICON_RADIUS = 16;

export function launcher(host: SystemHost, apps: () => App[], open: (app: App) => void): Surface {
  const icon = (app: App, bounds: Bounds): Widget => ({
    className: 'android.widget.TextView',
    resourceId: `${ID}/icon`,
    text: app.label[host.language],
    description: app.label[host.language],
    bounds,
    onTap: () => open(app),
    paint: (canvas) => paintIcon(canvas, app, app.label[host.language], bounds),
  });

  const workspace = (screen: Size): Widget => ({
    className: 'android.view.ViewGroup',
    resourceId: `${ID}/workspace`,
    bounds: [0, 0, screen.width, screen.height],
    paint: (canvas) => {
      paintWallpaper(canvas, screen);
      paintSystemBars(canvas, screen);
    },
    children: [
      textView(`${ID}/clock`, TIME, [26, 60, 226, 124], {
        size: 60,
        face: 'display',
        align: 'left',
      }),
      textView(`${ID}/date`, DATE[host.language], [28, 124, 226, 148], { size: 16, align: 'left' }),
      ...apps().map((app, index) => icon(app, cellBounds(index, screen))),
    ],
  });

  return systemScreen(host, { layout: (screen) => [workspace(screen)] });
}

function cellBounds(index: number, screen: Size): Bounds {
  const columns = Math.floor((screen.width - 2 * MARGIN) / CELL.width);
  const left = MARGIN + (index % columns) * CELL.width;
  const top = GRID_TOP + Math.floor(index / columns) * CELL.height;
  return [left, top, left + CELL.width, top + CELL.height];
}

function paintIcon(canvas: Canvas2D, app: App, label: string, bounds: Bounds): void {
  const [left, top, right, bottom] = bounds;
  paintText(canvas, label, [left, bottom - 24, right, bottom - 4], { size: 12 });
  canvas.translate((left + right - ICON_SIZE) / 2, top + 4);
  canvas.beginPath();
  canvas.roundRect(0, 0, ICON_SIZE, ICON_SIZE, ICON_RADIUS);
  // A rim, for icons whose edge has the wallpaper's colour.
  canvas.strokeStyle = 'rgba(255, 255, 255, 0.45)';
  canvas.lineWidth = 2;
  canvas.stroke();
  canvas.clip();
  app.drawIcon(canvas, ICON_SIZE);
}
