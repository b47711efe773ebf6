import { z } from 'zod';
import { controlsInFront } from '../../engine/dump-rationing.ts';
import { hasWords, isEnabled, shownNodes } from '../../hierarchy/controls.ts';
import { rowsOf } from '../../hierarchy/list-rows.ts';
import { UNSCALED } from '../../model/geometry.ts';
import { inOrder } from '../../model/instances.ts';
import { rowsOfLines } from '../../model/rows.ts';
import { boxSchema } from '../../model/sighting.ts';
import { Vision } from '../../vision/recognizer.ts';
import { defineCommand } from '../command.ts';
import { aDevice, withDevice } from './device-argument.ts';

export const listWords = defineCommand({
  summary:
    'List the texts and rows that a recipe can name: those of the controls, or else what OCR reads.',
  effect: 'read',
  input: aDevice,
  output: z.object({
    source: z.enum(['ui_text', 'ocr']),
    words: z.array(z.object({ text: z.string(), bbox: boxSchema, enabled: z.boolean() })),
    rows: z.array(z.array(z.string())),
  }),
  run: ({ device_id }, call) =>
    withDevice(call, { device: device_id, needsStream: false }, async ({ device, frames }) => {
      const { workspace, signal } = call;
      await device.screen.assertUsable(signal);
      const tree = await controlsInFront(device, signal);
      if (tree && hasWords(tree)) {
        const words = shownNodes(tree)
          .map((node) => ({
            text: node.text || node.description,
            bbox: node.bounds,
            enabled: isEnabled(node, tree),
          }))
          .filter(({ text }) => text);
        return { source: 'ui_text' as const, words, rows: rowsOf(tree).map(({ texts }) => texts) };
      }

      const look = { frame: await frames.current(signal), scale: UNSCALED, signal };
      const lines = await new Vision(workspace.workers, workspace.assets).read(look);
      return {
        source: 'ocr' as const,
        words: inOrder(lines, 'vertical').map(({ text, bbox }) => ({ text, bbox, enabled: true })),
        rows: rowsOfLines(lines).map(({ texts }) => texts),
      };
    }),
});
