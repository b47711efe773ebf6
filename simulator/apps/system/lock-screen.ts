import { KEY } from '../../phone/keycodes.ts';
import type { Power } from '../../phone/power.ts';
import type { Surface } from '../../phone/surface.ts';
import type { Canvas2D, Size } from '../app.ts';
import { systemScreen, type Bounds, type SystemHost, type Widget } from './system-screen.ts';
import { paintWallpaper } from './wallpaper.ts';
import { DATE, fillRounded, paintSystemBars, textView, TIME } from './widgets.ts';

const ID = 'com.android.systemui:id';
const BADGE_RADIUS = 26;

const WORDS = {
  en: {
    swipe: { hint: 'Swipe up to open', icon: 'Unlocked' },
    secure: { hint: 'Unlock with your PIN or fingerprint', icon: 'Device locked' },
  },
  zh: {
    swipe: { hint: '向上滑动即可打开', icon: '已解锁' },
    secure: { hint: '请使用密码或指纹解锁', icon: '设备已锁定' },
  },
};

export function lockScreen(host: SystemHost, power: Power): Surface {
  const panel = (screen: Size): Widget => {
    const { width, height } = screen;
    const words = WORDS[host.language][power.secure ? 'secure' : 'swipe'];
    const clock = height * 0.16;
    const dateLine: Bounds = [40, clock + 92, width - 40, clock + 120];
    const hintLine: Bounds = [24, height - 62, width - 24, height - 38];
    const badge = { x: width / 2, y: height - 100 };
    return {
      className: 'android.widget.FrameLayout',
      resourceId: `${ID}/notification_panel`,
      bounds: [0, 0, width, height],
      paint: (canvas) => {
        paintWallpaper(canvas, screen);
        canvas.fillStyle = 'rgba(8, 10, 30, 0.35)';
        canvas.fillRect(0, 0, width, height);
        paintSystemBars(canvas, screen);
      },
      children: [
        textView(`${ID}/clock_view`, TIME, [40, clock, width - 40, clock + 92], {
          size: 88,
          face: 'display',
        }),
        textView(`${ID}/date_view`, DATE[host.language], dateLine, { size: 18 }),
        {
          className: 'android.widget.ImageView',
          resourceId: `${ID}/lock_icon`,
          description: words.icon,
          bounds: [
            badge.x - BADGE_RADIUS,
            badge.y - BADGE_RADIUS,
            badge.x + BADGE_RADIUS,
            badge.y + BADGE_RADIUS,
          ],
          paint: (canvas) => {
            canvas.translate(badge.x, badge.y);
            paintPadlock(canvas, power.secure);
          },
        },
        textView(`${ID}/keyguard_indication_text`, words.hint, hintLine, { size: 14 }),
      ],
    };
  };

  return systemScreen(host, {
    layout: (screen) => [panel(screen)],
    onSwipe: () => power.dismissKeyguard(),
    onKey: (keycode) => {
      if (keycode === KEY.MENU) power.dismissKeyguard();
    },
  });
}

/** Around the origin. */
function paintPadlock(canvas: Canvas2D, closed: boolean): void {
  canvas.fillStyle = 'rgba(255, 255, 255, 0.16)';
  fillRounded(canvas, [-BADGE_RADIUS, -BADGE_RADIUS, BADGE_RADIUS, BADGE_RADIUS], BADGE_RADIUS);
  canvas.fillStyle = '#ffffff';
  fillRounded(canvas, [-9, -3, 9, 11], 3);
  canvas.strokeStyle = '#ffffff';
  canvas.lineWidth = 2.4;
  canvas.lineCap = 'round';
  const shackle = closed ? 0 : 9;
  canvas.beginPath();
  canvas.moveTo(shackle - 5, -2);
  canvas.arc(shackle, -7, 5, Math.PI, 0);
  canvas.lineTo(shackle + 5, closed ? -2 : -5);
  canvas.stroke();
}
