import { join } from 'node:path';
import { z } from 'zod';
import { writeAtomically } from '../../base/files.ts';
import { isSystemApp } from '../../device/apps.ts';
import type { Device } from '../../device/device.ts';
import { safeName, timeName } from '../../evidence/run-folder.ts';
import { parseUiTree } from '../../hierarchy/ui-tree.ts';
import { centerOf } from '../../model/geometry.ts';
import { boxSchema, pointSchema } from '../../model/sighting.ts';
import { encodePng } from '../../vision/image-file.ts';
import { defineCommand } from '../command.ts';
import { aDevice, withDevice } from './device-argument.ts';

const controlSchema = z.object({
  text: z.string(),
  desc: z.string(),
  resource_id: z.string(),
  class: z.string(),
  clickable: z.boolean(),
  center: pointSchema,
  bounds: boxSchema,
});

export const screenshot = defineCommand({
  summary: 'Save a lossless screenshot, to cut templates from or to try recognitions on.',
  effect: 'read',
  input: aDevice,
  output: z.object({ path: z.string(), width: z.number(), height: z.number() }),
  run: ({ device_id }, call) =>
    withDevice(call, { device: device_id, needsStream: false }, async ({ device, frames }) => {
      const frame = await frames.current(call.signal);
      const name = `${safeName(device.serial)}_${timeName(new Date())}.png`;
      const path = join(call.workspace.outFolder, 'screenshots', name);
      await writeAtomically(path, await encodePng(frame));
      return { path, ...frame.size };
    }),
});

export const uiDump = defineCommand({
  summary: 'List the controls that have text, a description or a click. A game has next to none.',
  effect: 'read',
  input: aDevice,
  output: z.object({ controls: z.array(controlSchema) }),
  run: ({ device_id }, call) =>
    withDevice(call, { device: device_id, needsStream: false }, async ({ device }) => ({
      controls: await listControls(device, call.signal),
    })),
});

export async function listControls(
  device: Device,
  signal: AbortSignal,
): Promise<z.infer<typeof controlSchema>[]> {
  const { nodes } = parseUiTree(await device.ui.dump(signal));
  return nodes
    .filter((node) => node.text || node.description || node.clickable)
    .map((node) => ({
      text: node.text,
      desc: node.description,
      resource_id: node.resourceId,
      class: node.className,
      clickable: node.clickable,
      center: centerOf(node.bounds),
      bounds: node.bounds,
    }));
}

export const foregroundApp = defineCommand({
  summary: 'Name the app in front. Null for the home screen and system dialogs.',
  effect: 'read',
  input: aDevice,
  output: z.object({ package: z.string().nullable() }),
  run: ({ device_id }, call) =>
    withDevice(call, { device: device_id, needsStream: false }, async ({ device }) => {
      const app = await device.apps.foreground(call.signal);
      return { package: app === null || isSystemApp(app) ? null : app };
    }),
});
