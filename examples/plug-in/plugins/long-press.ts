import type { PluginApi } from 'playproof/plugin';

export default function register(playproof: PluginApi): void {
  playproof.registerAction(
    'long_press',
    async ({ hit, toTask, execute, log }, { duration_ms = 800 }) => {
      if (!hit.center) throw new Error(`a hit of "${hit.channel}" has no place to press.`);
      const [x, y] = await toTask(hit.center);
      await execute({ type: 'drag', params: { x1: x, y1: y, x2: x, y2: y, duration_ms } });
      log(`Held "${hit.text}".`);
    },
  );
}
