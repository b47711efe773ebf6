import { z } from 'zod';
import { nonEmpty, pixel } from '../../model/fields.ts';
import { defineCommand } from '../command.ts';
import { Runs } from '../runs/runs.ts';
import { type ShownDevice, ShownDevices } from './shown-devices.ts';

const point = z.tuple([pixel, pixel]);

const eventSchema = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('down'), point }),
  z.strictObject({ kind: z.literal('move'), point }),
  z.strictObject({ kind: z.literal('up'), point, held_ms: z.int().min(0).max(60_000) }),
  z.strictObject({ kind: z.literal('key'), keycode: z.int().min(0).max(10_000) }),
  z.strictObject({ kind: z.literal('text'), text: nonEmpty }),
  z.strictObject({ kind: z.literal('wake') }),
]);
export type MirrorEvent = z.infer<typeof eventSchema>;

export const sendMirrorInput = defineCommand({
  summary:
    'Touch or type on a device that mirror.watch shows. Refused while a run holds it and is not paused.',
  effect: 'input',
  input: z.strictObject({ device_id: nonEmpty, event: eventSchema }),
  output: z.object({}),
  // Whoever types in the mirror may be signing in.
  secrets: ['text'],
  async run({ device_id, event }, { workspace }) {
    const shown = workspace.service(ShownDevices).get(device_id);
    const isPaused =
      workspace.service(Runs).activeOn(shown.open.device.serial)?.pause !== undefined;
    await shown.inputs.take(() => send(shown, event, isPaused));
    return {};
  },
});

async function send(
  { open, finger, signal }: ShownDevice,
  event: MirrorEvent,
  isPaused: boolean,
): Promise<void> {
  // A finger that is down must be able to lift, whoever has taken the device since.
  if (event.kind === 'move') return finger.move(event.point);
  if (event.kind === 'up') return finger.up(event.point, event.held_ms, signal);

  if (!isPaused) await open.assertFree();
  switch (event.kind) {
    case 'down':
      return finger.down(event.point, signal);
    case 'key':
      return open.device.input.key(event.keycode, signal);
    case 'text':
      return open.device.input.type(event.text, signal);
    case 'wake':
      await open.device.screen.wake(signal);
  }
}
