import { PlayproofError } from '../base/errors.ts';
import { shapes } from './shell/command-shapes.ts';
import type { Shell } from './shell/shell.ts';

/** The on-screen keyboard of one device. */
export class Keyboard {
  constructor(private readonly shell: Shell) {}

  async isShown(signal: AbortSignal): Promise<boolean> {
    return /\bmInputShown=true\b/.test(await this.shell.text(shapes.inputMethodState(), signal));
  }

  /** The input method in use, or null where there is none. */
  async current(signal: AbortSignal): Promise<string | null> {
    const setting = await this.shell.text(shapes.currentInputMethod(), signal);
    return /^\S+\/\S+/.exec(setting)?.[0] ?? null;
  }

  async use(inputMethod: string, signal: AbortSignal): Promise<void> {
    const said = await this.shell.text(shapes.useInputMethod(inputMethod), signal);
    if (/^Input method \S+ selected/m.test(said)) return;
    const message = `The input method ${inputMethod} cannot be used. Install it, and enable it in the phone's settings.`;
    throw new PlayproofError('action-failed', message);
  }
}
