import { KEY } from '../../phone/keycodes.ts';
import type { Trouble } from '../../phone/processes.ts';
import type { Surface } from '../../phone/surface.ts';
import type { Canvas2D, Size } from '../app.ts';
import { systemScreen, type Bounds, type SystemHost, type Widget } from './system-screen.ts';
import { fillRounded, paintText, textView } from './widgets.ts';

const WIDTH = 312;
const PADDING = 24;
const TITLE_HEIGHT = 68;
const ROW_HEIGHT = 48;
const INK = '#1c1b22';
const ACCENT = '#4a53b8';

const WORDS = {
  en: {
    crash: (app: string) => `${app} keeps stopping`,
    anr: (app: string) => `${app} isn't responding`,
    close: 'Close app',
    wait: 'Wait',
  },
  zh: {
    crash: (app: string) => `“${app}”屡次停止运行`,
    anr: (app: string) => `“${app}”没有响应`,
    close: '关闭应用',
    wait: '等待',
  },
};

interface Choice {
  id: string;
  label: string;
  onTap: () => void;
  /** Adds the icon to the path, around the origin. */
  traceIcon: (canvas: Canvas2D) => void;
}

/** "Keeps stopping" and "isn't responding". */
export function troubleDialog(
  host: SystemHost,
  { kind, app }: Trouble,
  { closeApp, dismiss }: { closeApp: () => void; dismiss: () => void },
): Surface {
  const words = WORDS[host.language];
  const close = { id: 'aerr_close', label: words.close, onTap: closeApp, traceIcon: traceCross };
  const wait = { id: 'aerr_wait', label: words.wait, onTap: dismiss, traceIcon: traceClock };
  const choices = kind === 'anr' ? [close, wait] : [close];

  return systemScreen(host, {
    layout: (screen) => [panel(screen, words[kind](app.label[host.language]), choices)],
    onKey: (keycode) => {
      // As on a phone, the ANR dialog cannot be cancelled.
      if (keycode === KEY.BACK && kind === 'crash') dismiss();
    },
  });
}

function panel(screen: Size, title: string, choices: Choice[]): Widget {
  const height = TITLE_HEIGHT + choices.length * ROW_HEIGHT + 16;
  const left = (screen.width - WIDTH) / 2;
  const top = (screen.height - height) / 2;
  const right = left + WIDTH;
  const bounds: Bounds = [left, top, right, top + height];
  const titleBounds: Bounds = [left + PADDING, top + PADDING, right - PADDING, top + PADDING + 28];
  return {
    className: 'android.widget.LinearLayout',
    resourceId: 'android:id/parentPanel',
    bounds,
    paint: (canvas) => {
      canvas.fillStyle = 'rgba(0, 0, 0, 0.55)';
      canvas.fillRect(0, 0, screen.width, screen.height);
      canvas.fillStyle = '#f4f2fa';
      fillRounded(canvas, bounds, 26);
    },
    children: [
      textView('android:id/alertTitle', title, titleBounds, {
        size: 19,
        color: INK,
        align: 'left',
      }),
      ...choices.map((choice, index) => {
        const rowTop = top + TITLE_HEIGHT + index * ROW_HEIGHT;
        return button(choice, [left, rowTop, right, rowTop + ROW_HEIGHT]);
      }),
    ],
  };
}

function button({ id, label, onTap, traceIcon }: Choice, bounds: Bounds): Widget {
  const [left, top, right, bottom] = bounds;
  return {
    className: 'android.widget.Button',
    resourceId: `android:id/${id}`,
    text: label,
    bounds,
    onTap,
    paint: (canvas) => {
      const labelBounds: Bounds = [left + PADDING + 40, top, right - PADDING, bottom];
      paintText(canvas, label, labelBounds, { size: 16, color: INK, align: 'left' });
      canvas.translate(left + PADDING + 10, (top + bottom) / 2);
      canvas.strokeStyle = ACCENT;
      canvas.lineWidth = 2;
      canvas.lineCap = 'round';
      canvas.lineJoin = 'round';
      canvas.beginPath();
      traceIcon(canvas);
      canvas.stroke();
    },
  };
}

function traceCross(canvas: Canvas2D): void {
  canvas.moveTo(-6, -6);
  canvas.lineTo(6, 6);
  canvas.moveTo(6, -6);
  canvas.lineTo(-6, 6);
}

function traceClock(canvas: Canvas2D): void {
  canvas.arc(0, 0, 9, 0, Math.PI * 2);
  canvas.moveTo(0, -5);
  canvas.lineTo(0, 0);
  canvas.lineTo(3.5, 2.5);
}
