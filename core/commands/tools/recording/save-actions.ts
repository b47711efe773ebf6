import { z } from 'zod';
import { type Deed, Deeds, MOST_DEEDS } from '../../../agent/deeds.ts';
import { CRASH_WATCH_MS, draftFromDeeds, type End } from '../../../agent/draft-from-deeds.ts';
import { PlayproofError } from '../../../base/errors.ts';
import { isSystemApp } from '../../../device/apps.ts';
import { outlineOf } from '../../../model/task/outline.ts';
import { ProjectFiles } from '../../authoring/project-files.ts';
import type { Call } from '../../command.ts';
import { aDevice } from '../../devices/device-argument.ts';
import { sightOf } from '../../recognition/sight-of.ts';
import { checkDraftName } from '../../recording/saving-commands.ts';
import { aName, succeeded } from '../arguments.ts';
import { loadValid, taskFile } from '../authoring/task-text.ts';
import { type Seat, withSeat } from '../seat.ts';
import { defineTool } from '../tool.ts';

const input = aDevice.extend({
  name: aName,
  last: z
    .int()
    .min(1)
    .max(MOST_DEEDS)
    .optional()
    .describe('How many actions. By default, all since the last cold launch_app'),
  check_end: z.boolean().default(true).describe('End by recognising the screen that shows now'),
  overwrite: z.boolean().default(false),
});
type Input = z.infer<typeof input>;

export const saveActionsAsTask = defineTool({
  summary:
    'Save what you have just done as a task that replays without you. Each step is anchored on the text or picture that was touched.',
  effect: 'write',
  destroys: true,
  limitMs: 10 * 60_000,
  input,
  output: succeeded.extend({
    name: z.string(),
    path: z.string(),
    steps: z.int(),
    /** The numbers of the steps that touch a fixed point, for want of an anchor. */
    unanchored: z.array(z.int()),
    /** They stand for the secrets that were typed, and have no default. */
    needs_params: z.array(z.string()),
    outline: z.string(),
  }),
  plan: async (given, call) => [`Write ${targetOf(given, call)}, and the templates that it needs.`],
  run: (given, call) =>
    withSeat(call, given.device_id, async (seat) => {
      const { name } = given;
      const path = targetOf(given, call);
      const deeds = chosenDeeds(seat.part(Deeds).recent, given.last);
      const end = given.check_end ? await endOn(seat, call.signal) : {};

      const { tasks, templates, queue } = call.workspace.service(ProjectFiles);
      const saveTemplate = (stem: string, png: Uint8Array): Promise<string> =>
        queue.run(() => templates.save(stem, png, false));
      const { text, nodes, params } = await draftFromDeeds(deeds, sightOf(call), saveTemplate, end);
      const { task } = await loadValid(path, text, call);
      await queue.run(() => tasks.save(name, text));

      const unanchored = nodes
        .slice(0, deeds.length)
        .flatMap((node, index) => (node.comment ? [index + 1] : []));
      const outline = outlineOf(task);
      return {
        ok: true as const,
        name,
        path,
        steps: nodes.length,
        unanchored,
        needs_params: params,
        outline,
      };
    }),
});

function targetOf({ name, overwrite }: Input, call: Call): string {
  checkDraftName(call.workspace, name, overwrite);
  return taskFile(name, call);
}

function chosenDeeds(recent: readonly Deed[], last: number | undefined): [Deed, ...Deed[]] {
  const launch = recent.findLastIndex(({ what }) => what.kind === 'launch' && what.isCold);
  const [first, ...rest] = recent.slice(last === undefined ? Math.max(launch, 0) : -last);
  if (first) return [first, ...rest];
  const message =
    'There are no actions to save. Those before a run, or before an app was stopped, do not count.';
  throw new PlayproofError('action-failed', message);
}

/** After a crash the home screen shows, which is nothing for a task to expect. */
async function endOn({ open }: Seat, signal: AbortSignal): Promise<End> {
  const app = await open.device.apps.foreground(signal);
  if (app === null || isSystemApp(app)) return { watchMs: CRASH_WATCH_MS };
  return { screen: await open.frames.current(signal) };
}
