import { z } from 'zod';
import { UNSCALED } from '../../../model/geometry.ts';
import { Vision } from '../../../vision/recognizer.ts';
import { UNKNOWN } from '../../../vision/scene/classify.ts';
import type { SceneLibrary } from '../../../vision/scene/library.ts';
import { aDevice } from '../../devices/device-argument.ts';
import { SCENE_COMMANDS } from '../../recognition/scene-commands.ts';
import { withSeat } from '../seat.ts';
import { defineTool } from '../tool.ts';

const taxonomySchema = z.object({
  labels: z.record(z.string(), z.string()),
  implemented: z.array(z.string()),
  planned: z.array(z.string()),
  unknown: z.string(),
  signals: z.array(z.string()),
});

export const classifyScene = defineTool({
  summary: 'Name the scene on the screen, among those that the project knows. It never guesses.',
  effect: 'read',
  input: aDevice,
  output: SCENE_COMMANDS['scene.classify'].output.extend({
    elapsed_ms: z.record(z.string(), z.number()),
    taxonomy: taxonomySchema,
    ocr_available: z.boolean(),
  }),
  run: ({ device_id }, call) =>
    withSeat(call, device_id, async ({ open: { device, frames } }) => {
      const { workspace, signal } = call;
      const frame = await frames.current(signal);
      const foreground = (): Promise<string | null> => device.apps.foreground(signal);
      const elapsed: Record<string, number> = {};
      const startedAt = performance.now();
      const verdict = await new Vision(workspace.workers, workspace.assets).classify(
        { frame, scale: UNSCALED, foreground, signal },
        (probe, ms) => (elapsed[probe] = Math.round(ms)),
      );
      return {
        ...verdict,
        elapsed_ms: { ...elapsed, total: Math.round(performance.now() - startedAt) },
        taxonomy: taxonomyOf(await workspace.assets.scenes()),
        // Its models are part of the package.
        ocr_available: true,
      };
    }),
});

function taxonomyOf({ examples, probes }: SceneLibrary): z.infer<typeof taxonomySchema> {
  const labels = Object.fromEntries([
    ['blank', 'A screen of one colour'],
    ...examples.map(({ label }) => [label, 'Taught by example'] as const),
    ...probes.map(({ label, description = '' }) => [label, description] as const),
  ]);
  const implemented = Object.keys(labels);
  return { labels, implemented, planned: [], unknown: UNKNOWN, signals: ['other_app'] };
}
