import { z } from 'zod';
import { untilAborted } from '../../base/waiting.ts';
import { monitorFrameSchema, monitorStatusSchema } from '../../model/monitor.ts';
import { defineCommand, defineWatch } from '../command.ts';
import { aDevice } from '../devices/device-argument.ts';
import { Monitors, type MonitorUpdate } from './monitors.ts';

const LEAST_INTERVAL_MS = 100;
const MOST_FRAMES = 100_000;

/** Watching a device that no task is playing on. */
export const MONITOR_COMMANDS = {
  'monitor.start': defineCommand({
    summary:
      "Save a device's screen at intervals, and report crashes and blank screens between runs.",
    effect: 'write',
    input: aDevice.extend({
      interval_ms: z
        .int()
        .overwrite((ms) => Math.max(ms, LEAST_INTERVAL_MS))
        .default(1000),
      max_frames: z.int().min(1).max(MOST_FRAMES).default(200),
      full_resolution: z.boolean().default(false),
      sentinel: z.boolean().default(true),
    }),
    output: monitorStatusSchema.extend({ restarted: z.boolean() }),
    run: ({ device_id, ...settings }, call) =>
      call.workspace.service(Monitors).start(device_id, settings, call),
  }),

  'monitor.frames': defineCommand({
    summary: 'List the frames that a monitor has saved since the last call.',
    effect: 'read',
    input: aDevice,
    output: monitorStatusSchema.extend({
      frames: z.array(monitorFrameSchema),
      new_count: z.number(),
    }),
    async run({ device_id }, { workspace }) {
      const { monitor } = workspace.service(Monitors).find(device_id);
      const frames = monitor.frames.takeNew();
      return { ...monitor.status(), frames, new_count: frames.length };
    },
  }),

  'monitor.stop': defineCommand({
    summary: "Stop a monitor, and wait for its sentinel's report.",
    effect: 'write',
    input: aDevice,
    output: monitorStatusSchema.extend({ already_stopped: z.boolean() }),
    async run({ device_id }, { workspace }) {
      const monitors = workspace.service(Monitors);
      const watcher = monitors.find(device_id);
      const wasRunning = await monitors.stop(watcher);
      return { ...watcher.monitor.status(), already_stopped: !wasRunning };
    },
  }),

  'monitor.watch': defineWatch({
    summary: 'Follow the monitors: when one starts or ends, and what its sentinel finds.',
    input: z.strictObject({}),
    async watch(_, { workspace, signal }, send: (update: MonitorUpdate) => void) {
      const monitors = workspace.service(Monitors);
      for (const update of monitors.snapshot()) send(update);
      await untilAborted(signal).finally(monitors.updates.add(send));
    },
  }),
};
