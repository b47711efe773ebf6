import { z } from 'zod';
import { hasCode } from '../../base/errors.ts';
import { readDeviceLog, timedLineSchema } from '../../evidence/timeline/device-log.ts';
import { openTimeline } from '../../evidence/timeline/stored-timeline.ts';
import { someOf } from '../../model/suggest.ts';
import {
  type Gap,
  gapSchema,
  type Timeline,
  timelineSchema,
} from '../../model/timeline/timeline.ts';
import { isLegalName } from '../../project/file-names.ts';
import type { TaskStore } from '../../project/task-store.ts';
import { defineCommand } from '../command.ts';
import { filesOf } from '../confined-files.ts';
import { aRun, findRun } from './find-run.ts';

export const getTimeline = defineCommand({
  summary: "Open a run's timeline: its steps, findings, videos and vitals, and what is missing.",
  effect: 'read',
  input: z.strictObject({ run: aRun }),
  output: z.object({ timeline: timelineSchema, gaps: z.array(gapSchema) }),
  async run({ run }, call) {
    const { timeline, gaps } = await openTimeline(await findRun(run, call));
    return { timeline, gaps: [...(await changesSince(timeline, filesOf(call).tasks)), ...gaps] };
  },
});

export const getRunLog = defineCommand({
  summary: "Read the device's log of a run, around a time in milliseconds since it began.",
  effect: 'read',
  input: z.strictObject({ run: aRun, t: z.number().min(0) }),
  output: z.object({ lines: z.array(timedLineSchema) }),
  run: async ({ run, t }, call) => ({ lines: await readDeviceLog(await findRun(run, call), t) }),
});

async function changesSince(
  { task: name, task_version, moments }: Timeline,
  tasks: TaskStore,
): Promise<Gap[]> {
  const played = new Set(moments.flatMap(({ node }) => node ?? []));
  // An exploration or a monitor has no task.
  const isOfTask = isLegalName('task', name) && moments.some(({ kind }) => kind === 'step');
  if (task_version === undefined && !isOfTask) return [];
  if (!tasks.names().includes(name)) {
    return [
      {
        code: 'task-gone',
        message: `The project has no task "${name}", so its nodes cannot be shown.`,
      },
    ];
  }
  const loaded = await tasks.check(name).catch((error: unknown) => {
    if (!hasCode(error, 'refused', 'bad-argument')) throw error;
  });
  if (task_version !== undefined && loaded?.version === task_version) return [];
  const task = loaded?.task;
  if (!task)
    return [{ code: 'task-changed', message: `"${name}" has changed since, and now has errors.` }];

  const gone = [...played].filter((node) => !task.nodes.has(node));
  if (gone.length > 0) {
    return [
      {
        code: 'nodes-gone',
        message: `"${name}" has changed since. It no longer has: ${someOf(gone)}.`,
      },
    ];
  }
  return task_version === undefined
    ? []
    : [{ code: 'task-changed', message: `"${name}" has changed since this run.` }];
}
