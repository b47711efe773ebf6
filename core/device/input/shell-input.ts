import { PlayproofError } from '../../base/errors.ts';
import type { Point } from '../../model/geometry.ts';
import type { GestureFrame } from '../../model/task/action.ts';
import { shapes, type ShellCommand } from '../shell/command-shapes.ts';
import type { Shell } from '../shell/shell.ts';
import type { HelperInput } from './helper-input.ts';
import { type InputChannel, inputDenied, isInputDenial, isPlainAscii } from './input-channel.ts';

/** The arguments for `input text`, which reads "%s" as a space and has no escape for it. */
export function textArguments(text: string): string[] {
  const parts = text.split(/(?<=%)(?=s)/).flatMap((part) => part.match(/.{1,500}/g) ?? []);
  return parts.map((part) => part.replaceAll(' ', '%s'));
}

/** Input through Android's `input` command: slow, and ASCII only. Gestures go to the helper. */
export class ShellInput implements InputChannel {
  constructor(
    private readonly shell: Shell,
    private readonly helper: HelperInput,
  ) {}

  /** Also serves for taps: `input tap` takes no time at all, and a game can miss it. */
  swipe(from: Point, to: Point, durationMs: number, signal: AbortSignal): Promise<void> {
    return this.#send(shapes.swipe(from, to, durationMs), signal, durationMs);
  }

  gesture(frames: GestureFrame[], signal: AbortSignal): Promise<void> {
    return this.helper.gesture(frames, signal);
  }

  key(keycode: number, signal: AbortSignal): Promise<void> {
    return this.#send(shapes.key(keycode), signal);
  }

  async type(text: string, signal: AbortSignal): Promise<void> {
    if (!isPlainAscii(text)) throw needsScrcpy();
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

function needsScrcpy(): PlayproofError {
  return new PlayproofError(
    'action-failed',
    'Text that is not plain ASCII needs scrcpy, which is not running on this device. ' +
      'Nothing was sent. Use capture.backend: scrcpy, and see the notice on why it stopped.',
  );
}
