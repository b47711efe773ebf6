import type { Phone } from '../../phone/phone.ts';
import { type Command, CommandFailure, serviceException, withVerbs } from '../command.ts';
import { currentInputMethod } from './input-methods.ts';

const ROTATIONS = [0, 1, 2, 3] as const;

/** Those of a new phone. Any other is `null` until it is put. */
const DEFAULTS = new Map([
  ['global window_animation_scale', '1.0'],
  ['global transition_animation_scale', '1.0'],
  ['global stay_on_while_plugged_in', '0'],
  ['system accelerometer_rotation', '1'],
  ['system font_scale', '1.0'],
  ['system screen_brightness', '102'],
  ['system screen_brightness_mode', '1'],
  ['system screen_off_timeout', '60000'],
]);

function nameOf([table = '', key]: string[]): string {
  if (!['global', 'secure', 'system'].includes(table)) {
    throw new CommandFailure(`Invalid namespace '${table}'`, 255);
  }
  if (key === undefined) throw new CommandFailure('Bad arguments', 255);
  return `${table} ${key}`;
}

function valueOf(phone: Phone, name: string): string {
  if (name === 'secure default_input_method') return currentInputMethod(phone);
  return phone.settings.get(name) ?? DEFAULTS.get(name) ?? 'null';
}

export const settings: Command = withVerbs({
  get: (args, { phone, out }) => out(`${valueOf(phone, nameOf(args))}\n`),
  put(args, { phone }) {
    const [name, value] = [nameOf(args), args[2]];
    if (value === undefined) throw new CommandFailure('Bad arguments', 255);
    if (phone.faults.has('input-denied')) {
      throw serviceException(
        'put',
        'java.lang.SecurityException: Permission denial: writing to settings requires:android.permission.WRITE_SECURE_SETTINGS',
      );
    }
    phone.settings.set(name, value);

    const isLocked = valueOf(phone, 'system accelerometer_rotation') === '0';
    const rotation = ROTATIONS[Number(valueOf(phone, 'system user_rotation'))];
    if (name.endsWith('_rotation') && isLocked && rotation !== undefined) phone.rotate(rotation);
  },
});
