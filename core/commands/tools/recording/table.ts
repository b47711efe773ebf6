import { z } from 'zod';
import { aDevice } from '../../devices/device-argument.ts';
import { RECORDING_COMMANDS } from '../../recording/table.ts';
import { aName, succeeded } from '../arguments.ts';
import { withSeat } from '../seat.ts';
import { asTool, defineTool } from '../tool.ts';
import { ActionLogging, loggedStepSchema, logStatusSchema } from './action-log.ts';
import { saveActionsAsTask } from './save-actions.ts';

const KINDS = ['explore', 'handoff'];

const logged = succeeded.extend(logStatusSchema.shape);

export const RECORDING_TOOLS = {
  record_actions_start: defineTool({
    summary: 'Start a log of your actions on a device, with the screen before each.',
    effect: 'write',
    input: aDevice.extend({
      kind: aName.default('explore').describe('explore or handoff'),
      task: aName.optional(),
      node: aName.optional(),
      run_id: aName.optional(),
      label: aName.optional(),
    }),
    output: logged,
    run: ({ device_id, kind, task = null, node = null, run_id = null, label = null }, call) =>
      withSeat(call, device_id, async (seat) => {
        const status = await seat.part(ActionLogging).start({ kind, task, node, run_id, label });
        const oddKind = KINDS.includes(kind) ? undefined : `kind is usually ${KINDS.join(' or ')}.`;
        return { ok: true as const, ...status, warning: status.warning ?? oddKind };
      }),
  }),

  record_actions_stop: defineTool({
    summary: 'Stop the action log, and list its steps.',
    effect: 'write',
    input: aDevice,
    output: logged.extend({ steps: z.array(loggedStepSchema) }),
    run: ({ device_id }, call) =>
      withSeat(call, device_id, async (seat) => ({
        ok: true as const,
        ...(await seat.part(ActionLogging).stop()),
      })),
  }),

  save_actions_as_task: saveActionsAsTask,
  calibrate_touch: asTool(RECORDING_COMMANDS['touch.calibrate']),
  record_gestures_start: asTool(RECORDING_COMMANDS['recording.start']),
  record_gestures_stop: asTool(RECORDING_COMMANDS['recording.stop']),
};
