import { z } from 'zod';
import { Deeds } from '../../../agent/deeds.ts';
import { drawMarks, elementsOfDump, markSchema, marksOf } from '../../../agent/marks.ts';
import { readLines } from '../../../agent/scene.ts';
import { abortable } from '../../../base/waiting.ts';
import { controlsInFront, unlessDumpFailed } from '../../../engine/dump-rationing.ts';
import { parseUiTree, type UiTree } from '../../../hierarchy/ui-tree.ts';
import { aDevice } from '../../devices/device-argument.ts';
import { type Seat, withSeat } from '../seat.ts';
import { showFrame, shownImageSchema } from '../show-image.ts';
import { defineTool } from '../tool.ts';
import { MarkedScreen } from './marked-screen.ts';

/** A dump with fewer elements is of a game, or of a screen that hides its controls. */
const LEAST_ELEMENTS = 3;
const MOST_MARKS = 500;

const sourceSchema = z.enum(['auto', 'dump', 'ocr', 'both']);
const input = aDevice.extend({ full_resolution: z.boolean().default(false) });

export const screenshot = defineTool({
  summary: 'See the screen. The image may be shrunk, and the reply says by how much.',
  effect: 'read',
  input,
  output: shownImageSchema,
  run: ({ device_id, full_resolution: fullResolution }, call) =>
    withSeat(call, device_id, async (seat) =>
      showFrame(call, seat, await seat.open.frames.current(call.signal), { fullResolution }),
    ),
});

export const screenshotMarked = defineTool({
  summary: 'See the screen with its controls (red) and texts (blue) numbered, for click_index.',
  effect: 'read',
  input: input.extend({ source: sourceSchema.default('auto') }),
  output: shownImageSchema.extend({
    source: z.enum(['dump', 'ocr', 'both', 'none']),
    elements: z.array(markSchema),
  }),
  run: ({ device_id, source, full_resolution: fullResolution }, call) =>
    withSeat(call, device_id, async (seat) => {
      const { workspace, signal } = call;
      const deeds = seat.part(Deeds).count;
      const tree = await treeFor(source, seat, signal);
      // After the dump, which takes seconds and describes the screen at its end.
      const frame = await seat.open.frames.current(signal);
      const dumped = tree ? elementsOfDump(tree, frame.size) : [];
      const reads = source === 'auto' ? dumped.length < LEAST_ELEMENTS : source !== 'dump';
      const lines = reads ? await abortable(readLines(frame, workspace), signal) : [];

      const marks = marksOf(dumped, lines, frame.size).slice(0, MOST_MARKS);
      seat.part(MarkedScreen).last = { marks, frame, dump: tree && { tree, frame }, deeds };
      const image = await showFrame(call, seat, frame, {
        fullResolution,
        overlay: (canvas, scale, font) => drawMarks(marks, canvas, scale, font),
      });
      const [first, second] = new Set(marks.map((mark) => mark.source));
      const used = second ? ('both' as const) : (first ?? ('none' as const));
      return { ...image, source: used, elements: marks };
    }),
});

async function treeFor(
  source: z.infer<typeof sourceSchema>,
  { open: { device } }: Seat,
  signal: AbortSignal,
): Promise<UiTree | undefined> {
  if (source === 'ocr') return undefined;
  if (source === 'auto') return controlsInFront(device, signal);
  const tree = device.ui.dump(signal).then(parseUiTree);
  return source === 'both' ? tree.catch(unlessDumpFailed) : tree;
}
