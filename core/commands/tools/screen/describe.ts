import { z } from 'zod';
import { Deeds } from '../../../agent/deeds.ts';
import { drawMarks, type Mark } from '../../../agent/marks.ts';
import { drawGrid, gridOf } from '../../../agent/screen/grid.ts';
import { crashSchema } from '../../../model/described-screen.ts';
import { centerOf } from '../../../model/geometry.ts';
import { MEMORY_LIMITS } from '../../../model/memory.ts';
import { CELL_POSITIONS } from '../../../model/screen-step.ts';
import { aDevice } from '../../devices/device-argument.ts';
import { succeeded } from '../arguments.ts';
import { recall } from '../learning/recall.ts';
import { type Seat, withSeat } from '../seat.ts';
import { showFrame, shownImageSchema } from '../show-image.ts';
import { defineTool } from '../tool.ts';
import {
  type BriefScreen,
  briefScreen,
  briefScreenSchema,
  USUAL_CONTROLS,
} from './brief-screen.ts';
import { operatorOf } from './operator-of.ts';

const aGoal = z.string().min(1).max(MEMORY_LIMITS.goalLength);

export const uiDescribe = defineTool({
  summary:
    'Describe the screen as typed controls with stable keys, for act, with what is remembered of each. It reads a game from its pixels.',
  effect: 'read',
  input: aDevice.extend({
    image: z.boolean().default(false).describe('Also show it, numbered'),
    goal: aGoal.optional().describe('Marks the controls that were of no use for it'),
    offset: z.int().min(0).max(100_000).default(0),
    limit: z.int().min(1).max(200).default(USUAL_CONTROLS),
  }),
  output: succeeded.extend(briefScreenSchema.shape).extend({
    crashes: z.array(crashSchema).optional(),
    image: shownImageSchema.optional(),
  }),
  run: ({ device_id, image, goal, ...page }, call) =>
    withSeat(call, device_id, async (seat) => {
      const { workspace, signal } = call;
      const operator = await operatorOf(seat);
      await operator.crashes.start(signal);
      const deeds = seat.part(Deeds).count;
      const { screen, frame } = await operator.observe(signal);
      const brief = briefScreen(await recall(workspace, screen, goal), page);
      if (screen.controls.length === 0)
        brief.notes = [...brief.notes, await whyEmpty(seat, signal)];

      const marks = brief.controls.filter(({ role }) => role !== 'list').map(markOf);
      const shown = image
        ? await showFrame(call, seat, frame, {
            overlay: (canvas, scale, font) => drawMarks(marks, canvas, scale, font),
          })
        : undefined;
      const crashes = (await operator.crashes.take(signal)).map(({ crash }) => crash);
      operator.numbering.showControls(screen, deeds);
      return {
        ok: true as const,
        crashes: crashes.length > 0 ? crashes : undefined,
        ...brief,
        image: shown,
      };
    }),
});

export const screenshotGrid = defineTool({
  summary:
    "Last resort, for what ui_describe misses: the screen under a numbered grid. act's target is then a cell, and one of nine positions in it.",
  effect: 'read',
  input: aDevice.extend({
    across: z.int().min(2).max(16).default(6).describe('Cells along the short side'),
  }),
  output: shownImageSchema.extend({
    columns: z.int(),
    rows: z.int(),
    positions: z.array(z.string()),
  }),
  run: ({ device_id, across }, call) =>
    withSeat(call, device_id, async (seat) => {
      const operator = await operatorOf(seat);
      const deeds = seat.part(Deeds).count;
      await operator.calmDown(call.signal);
      const frame = await seat.open.frames.current(call.signal);
      const grid = gridOf(frame.size, across);
      const image = await showFrame(call, seat, frame, {
        overlay: (canvas, scale, font) => drawGrid(grid, canvas, scale, font),
      });
      operator.numbering.showGrid(grid, frame, deeds);
      return { ...image, columns: grid.columns, rows: grid.rows, positions: [...CELL_POSITIONS] };
    }),
});

function markOf({
  index,
  label,
  bbox,
  actions,
  role,
  label_source,
}: BriefScreen['controls'][number]): Mark {
  const isRead = label_source === 'ocr';
  return {
    index,
    source: isRead ? 'ocr' : 'dump',
    text: label,
    desc: '',
    center: centerOf(bbox),
    bounds: bbox,
    // The badge of what is clickable lies inside its box, where it would hide a line's first word.
    clickable: actions !== undefined && role !== 'text' && !isRead,
  };
}

async function whyEmpty({ open: { device } }: Seat, signal: AbortSignal): Promise<string> {
  await device.screen.assertUsable(signal);
  return (await device.screen.isSecure(signal))
    ? 'The app forbids capture, so its picture is black.'
    : 'Nothing was recognised. If the screen is not loading, try screenshot_grid.';
}
