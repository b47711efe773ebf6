import { PlayproofError } from '../base/errors.ts';
import { shapes, type ShellCommand } from './shell/command-shapes.ts';
import { gistOf } from './shell/gist.ts';
import type { Shell } from './shell/shell.ts';
import { type SettingName, SETTINGS } from './shell/vocabulary.ts';

/** Android takes any value, also one that makes its screen unusable. */
export function putSettingCommand(name: SettingName, value: number): ShellCommand {
  const { least, most, isWhole } = SETTINGS[name];
  if (value >= least && value <= most && (!isWhole || Number.isInteger(value))) {
    return shapes.putSetting(name, value);
  }
  const kind = isWhole ? 'a whole number' : 'a number';
  const message = `${name} must be ${kind} from ${least} to ${most}, not ${value}.`;
  throw new PlayproofError('bad-argument', message);
}

/** The few of a device's own settings that may be read and changed. */
export class SystemSettings {
  constructor(private readonly shell: Shell) {}

  /** Null where it has never been set, so that Android's default holds. */
  async get(name: SettingName, signal: AbortSignal): Promise<number | null> {
    const text = (await this.shell.text(shapes.getSetting(name), signal)).trim();
    if (text === 'null' || text === '') return null;
    if (Number.isFinite(Number(text))) return Number(text);
    throw new PlayproofError('action-failed', `${name} cannot be read: ${gistOf(text)}`);
  }

  async put(name: SettingName, value: number, signal: AbortSignal): Promise<void> {
    const said = await this.shell.text(putSettingCommand(name, value), signal);
    if ((await this.get(name, signal)) === value) return;
    const message =
      `${name} was not changed (the phone said: ${gistOf(said)}). Some phones need ` +
      '"USB debugging (Security settings)" turned on in their developer options.';
    throw new PlayproofError('action-failed', message);
  }
}
