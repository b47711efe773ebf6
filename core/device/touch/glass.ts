import { PlayproofError } from '../../base/errors.ts';
import type { Touchscreen } from '../../model/recording.ts';
import type { Link } from '../link.ts';
import { shapes } from '../shell/command-shapes.ts';
import type { Shell } from '../shell/shell.ts';
import { StrokeCutter, type StrokeListener } from './strokes.ts';
import { parseTouchscreens } from './touchscreens.ts';

/** What real fingers do on a device. Injected input, ours included, does not show here. */
export class Glass {
  constructor(
    private readonly link: Link,
    private readonly shell: Shell,
  ) {}

  async touchscreens(signal: AbortSignal): Promise<[Touchscreen, ...Touchscreen[]]> {
    const output = await this.shell.text(shapes.inputDevices(), signal);
    const [first, ...others] = parseTouchscreens(output);
    if (first) return [first, ...others];
    const trouble = /^.*(denied|not found).*/im.exec(output)?.[0];
    throw this.#unreadable(trouble ?? 'getevent lists no touchscreen');
  }

  /** Goes on across drops of the link, which lose the stroke in progress, until `signal` aborts. */
  listen(
    panels: Touchscreen[],
    { onReady, onBegin }: { onReady: () => void; onBegin: StrokeListener },
    signal: AbortSignal,
  ): Promise<never> {
    return this.link.repeating(signal, async () => {
      const cutter = new StrokeCutter(panels, onBegin);
      const output = await this.shell.start(shapes.inputEvents(), signal);
      for await (const line of output.lines()) {
        // getevent names each device once it has opened it.
        if (line.startsWith('add device')) onReady();
        cutter.read(line);
      }
      signal.throwIfAborted();
      throw this.#unreadable('getevent has ended');
    });
  }

  #unreadable(reason: string): PlayproofError {
    return new PlayproofError(
      'device-failed',
      `Touches on ${this.link.serial} itself cannot be read (${reason.trim().slice(0, 200)}). ` +
        "Record by playing in the workbench's mirror instead.",
    );
  }
}
