import { z } from 'zod';
import { calibrate } from '../../agent/recording/calibration.ts';
import { untilAborted } from '../../base/waiting.ts';
import {
  calibrationSchema,
  type RecordingStatus,
  recordingStatusSchema,
} from '../../model/recording.ts';
import { defineCommand, defineWatch } from '../command.ts';
import { aDevice, withDevice } from '../devices/device-argument.ts';
import { Recordings } from './recordings.ts';
import {
  addToReplay,
  beginReplay,
  draftRecording,
  finishReplay,
  replayRecording,
} from './saving-commands.ts';
import { watchTouches } from './watch-touches.ts';

/** Recording what fingers do on a phone itself, and making tasks and replays of it. */
export const RECORDING_COMMANDS = {
  'touch.calibrate': defineCommand({
    summary: "Find a device's touchscreens, and how their units lie on its display.",
    effect: 'write',
    input: aDevice.extend({ force: z.boolean().default(false) }),
    output: z.object({
      device_id: z.string(),
      cached: z.boolean(),
      calibration: calibrationSchema,
      path: z.string(),
      recalibrated_reason: z.string().optional(),
    }),
    run: ({ device_id, force }, call) =>
      withDevice(call, { device: device_id, needsStream: false }, async ({ device }) => ({
        device_id: device.serial,
        ...(await calibrate(device, { outFolder: call.workspace.outFolder, force }, call.signal)),
      })),
  }),

  'touch.watch': watchTouches,

  'recording.start': defineCommand({
    summary: 'Record the touches made on a phone itself, with the screens around each.',
    effect: 'write',
    input: aDevice,
    output: recordingStatusSchema,
    run: ({ device_id }, call) => call.workspace.service(Recordings).start(device_id, call),
  }),

  'recording.status': defineCommand({
    summary: 'List the recordings that have not been stopped, with their touches so far.',
    effect: 'read',
    input: aDevice,
    output: z.object({ recordings: z.array(recordingStatusSchema) }),
    run: async ({ device_id }, { workspace }) => ({
      recordings: workspace.service(Recordings).statuses(device_id),
    }),
  }),

  'recording.stop': defineCommand({
    summary: 'Stop a recording, once its last touch has been saved.',
    effect: 'write',
    input: aDevice,
    output: recordingStatusSchema,
    run: async ({ device_id }, { workspace }) => workspace.service(Recordings).stop(device_id),
  }),

  'recording.watch': defineWatch({
    summary: 'Follow the recordings: each touch that is saved, and when one ends.',
    input: z.strictObject({}),
    watch: (_, { workspace, signal }, send: (status: RecordingStatus) => void) =>
      untilAborted(signal).finally(workspace.service(Recordings).updates.add(send)),
  }),

  'recording.draft': draftRecording,
  'recording.replay': replayRecording,
  'replay.begin': beginReplay,
  'replay.add': addToReplay,
  'replay.finish': finishReplay,
};
