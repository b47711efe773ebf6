import { z } from 'zod';
import { untilAborted } from '../../base/waiting.ts';
import { defineCommand, defineWatch } from '../command.ts';
import { deviceIds } from '../devices/device-argument.ts';
import type { DeviceActivity } from './device-activity.ts';
import { startOnEach } from './start-on-each.ts';
import { Wall } from './wall.ts';

export interface WallUpdate {
  /** Whether these are all that there are, and not only those that have changed. */
  isWhole: boolean;
  activities: DeviceActivity[];
}

/** Several devices at once, for a host that stays open. */
export const WALL_COMMANDS = {
  'wall.watch': defineWatch({
    summary: "Follow each device's task, step, findings and last verdict.",
    input: z.strictObject({}),
    async watch(_, { workspace, signal }, send: (update: WallUpdate) => void) {
      const wall = workspace.service(Wall);
      send({ isWhole: true, activities: wall.activities });
      const stopListening = wall.updates.add((activity) =>
        send({ isWhole: false, activities: [activity] }),
      );
      await untilAborted(signal).finally(stopListening);
    },
  }),

  'wall.start': startOnEach,

  'wall.stop': defineCommand({
    summary:
      'Stop the runs on these devices, and wait for their reports. A suite stops as a whole.',
    effect: 'input',
    input: z.strictObject({ devices: deviceIds }),
    output: z.object({}),
    async run({ devices }, { workspace }) {
      await workspace.service(Wall).stop(devices);
      return {};
    },
  }),
};
