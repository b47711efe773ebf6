import { PlayproofError } from '../../base/errors.ts';
import type { Point } from '../../model/geometry.ts';
import { shapes, type ShellCommand } from '../shell/command-shapes.ts';
import type { Shell } from '../shell/shell.ts';
import { type InputChannel, inputDenied, isInputDenial, isPlainAscii } from './input-channel.ts';

/** The arguments for `input text`, which reads "%s" as a space and has no escape for it. */
export function textArguments(text: string): string[] {
  const parts = text.split(/(?<=%)(?=s)/).flatMap((part) => part.match(/.{1,500}/g) ?? []);
  return parts.map((part) => part.replaceAll(' ', '%s'));
}

/** Input through Android's `input` command: slow, one finger, and ASCII only. */
export class ShellInput implements InputChannel {
  constructor(private readonly shell: Shell) {}

  /** Also serves for taps: `input tap` takes no time at all, and a game can miss it. */
  swipe(from: Point, to: Point, durationMs: number, signal: AbortSignal): Promise<void> {
    return this.#send(shapes.swipe(from, to, durationMs), signal, durationMs);
  }

  async gesture(): Promise<void> {
    throw needsScrcpy('A gesture');
  }

  key(keycode: number, signal: AbortSignal): Promise<void> {
    return this.#send(shapes.key(keycode), signal);
  }

  async type(text: string, signal: AbortSignal): Promise<void> {
    if (!isPlainAscii(text)) throw needsScrcpy('Text that is not plain ASCII');
    for (const part of textArguments(text)) await this.#send(shapes.text(part), signal);
  }

  async #send(command: ShellCommand, signal: AbortSignal, takesMs = 0): Promise<void> {
    const { bytes, exitCode } = await this.shell.run(command, signal, takesMs);
    const output = bytes.toString().trim();
    if (isInputDenial(output)) throw inputDenied(this.shell.serial);
    if (exitCode === 0 && !/Exception|^Error/m.test(output)) return;
    const said = output.slice(0, 200) || `exit code ${exitCode}`;
    throw new PlayproofError('device-failed', `The phone's input command failed: ${said}`);
  }
}

function needsScrcpy(what: string): PlayproofError {
  return new PlayproofError(
    'action-failed',
    `${what} needs scrcpy, which is not running on this device. Nothing was sent. ` +
      'Use capture.backend: scrcpy, and see the notice on why it stopped.',
  );
}
