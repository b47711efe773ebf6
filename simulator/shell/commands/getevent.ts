import type { Size } from '../../apps/app.ts';
import { type KernelEvent, SLOTS, UNITS_PER_PIXEL } from '../../phone/glass.ts';
import { type Command, CommandFailure, lines, untilAborted } from '../command.ts';

const PANEL = '/dev/input/event2';
const KEYS_HEADER = ['add device 1: /dev/input/event0', '  name:     "gpio-keys"'];
const PANEL_HEADER = [`add device 2: ${PANEL}`, '  name:     "sim_touchscreen"'];

/** `getevent -lp` and `getevent -lt`, for all input devices. */
export const getevent: Command = async (args, { phone, out, signal }) => {
  const flags = args.join('').replaceAll('-', '');
  if (/^(lp|pl)$/.test(flags)) return out(lines(describeDevices(phone.display.naturalSize)));
  if (!/^(lt|tl)$/.test(flags)) throw new CommandFailure('Usage: getevent -lp | getevent -lt');

  out(lines([...KEYS_HEADER, ...PANEL_HEADER]));
  const stopListening = phone.input.glass.reports.listen((events) => {
    const seconds = (performance.now() / 1000).toFixed(6).padStart(15);
    out(lines(events.map((event) => `[${seconds}] ${PANEL}: ${formatEvent(event)}`)));
  });
  await untilAborted(signal);
  stopListening();
};

function formatEvent([type, code, value]: KernelEvent): string {
  const shown = typeof value === 'string' ? value : (value >>> 0).toString(16).padStart(8, '0');
  return `${type.padEnd(12)} ${code.padEnd(20)} ${shown.padEnd(20)}`;
}

function describeDevices({ width, height }: Size): string[] {
  const axis = (name: string, max: number): string =>
    `${name.padEnd(22)}: value 0, min 0, max ${max}, fuzz 0, flat 0, resolution 0`;
  return [
    ...KEYS_HEADER,
    '  events:',
    '    KEY (0001): KEY_VOLUMEDOWN        KEY_VOLUMEUP          KEY_POWER            ',
    '  input props:',
    '    <none>',
    ...PANEL_HEADER,
    '  events:',
    '    KEY (0001): BTN_TOUCH            ',
    `    ABS (0003): ${axis('ABS_MT_SLOT', SLOTS - 1)}`,
    `                ${axis('ABS_MT_POSITION_X', width * UNITS_PER_PIXEL - 1)}`,
    `                ${axis('ABS_MT_POSITION_Y', height * UNITS_PER_PIXEL - 1)}`,
    `                ${axis('ABS_MT_TRACKING_ID', 65_535)}`,
    '  input props:',
    '    INPUT_PROP_DIRECT',
  ];
}
