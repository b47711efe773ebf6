import type { App } from '../app.ts';

export const game: App = {
  packageName: 'dev.playproof.lanternisle',
  activity: '.GameActivity',
  versionName: '1.4.0',
  label: { en: 'Lantern Isle', zh: '灯笼岛' },
  drawIcon(canvas, size) {
    canvas.fillStyle = '#3b2a6b';
    canvas.fillRect(0, 0, size, size);
  },
  start: (host) => ({
    update: () => false,
    draw(canvas) {
      const { width, height } = host.size();
      canvas.fillStyle = '#3b2a6b';
      canvas.fillRect(0, 0, width, height);
    },
    touch() {},
    key() {},
    type: () => false,
    views: () => [],
  }),
};
