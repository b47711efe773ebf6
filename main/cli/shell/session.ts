import { PlayproofError } from '../../../core/base/errors.ts';
import type { Call } from '../../../core/commands/command.ts';
import { invoke } from '../../../core/commands/gate.ts';
import type { CommandName, InputOf, OutputOf } from '../../../core/commands/table.ts';
import type { JsonObject } from '../../../core/model/json-value.ts';
import { isSameName } from '../../../core/project/file-names.ts';
import type { Invocation } from '../invocation.ts';
import { plain } from '../terminal.ts';

/** What a shell remembers from one line to the next. */
export interface ShellState {
  /** Undefined for all devices. */
  selected: string | undefined;
  /** The devices as they were last shown, which their numbers refer to. */
  shown: string[];
  debug: boolean;
  recording: { isOn: boolean; nodes: JsonObject[]; screen: [number, number] };
}

/** What one line of the shell works with. Its signal aborts on Ctrl-C. */
export class Line {
  constructor(
    readonly state: ShellState,
    readonly invocation: Invocation,
    readonly call: Call,
    private readonly confirm: (question: string) => Promise<boolean>,
  ) {}

  invoke<Name extends CommandName>(name: Name, input: InputOf<Name>): Promise<OutputOf<Name>> {
    return invoke(name, input, this.call);
  }

  say(text: string): void {
    this.invocation.terminal.say(plain(text));
  }

  /** Asks before a task is replaced, and says so where the answer is no. */
  async maySaveAs(name: string): Promise<boolean> {
    const { tasks } = await this.invoke('task.list', {});
    const isTaken = tasks.some((task) => isSameName(task, name));
    if (!isTaken || (await this.confirm(`Replace the task "${name}"?`))) return true;
    this.say('Nothing was saved.');
    return false;
  }

  /** The selected device, or else all that are ready, each phone once. */
  async targets(): Promise<string[]> {
    if (this.state.selected !== undefined) return [this.state.selected];
    const { devices } = await this.invoke('device.list', {});
    const ready = devices
      .filter(({ advice, same_as }) => advice === null && same_as === null)
      .map(({ device_id }) => device_id);
    if (ready.length > 0) return ready;
    throw new PlayproofError(
      'device-missing',
      'No device is ready. Try "device list", or "agent select sim".',
    );
  }

  /** On all targets at once. The first failure is thrown once all have ended. */
  async onTargets<Result>(
    work: (device: string, isOneOfMany: boolean) => Promise<Result>,
  ): Promise<Result[]> {
    const targets = await this.targets();
    const ends = await Promise.allSettled(
      targets.map((device) => work(device, targets.length > 1)),
    );
    return ends.map((end) => {
      if (end.status === 'rejected') throw end.reason;
      return end.value;
    });
  }
}

export interface ShellCommand {
  /** Its words, and then its arguments as `<needed>` and `[optional]`. One in `<…...>` takes the rest. */
  usage: string;
  summary: string;
  /** It may give an exit code, as a verb does. */
  run(line: Line, args: string[], params: string[]): Promise<number | void>;
}
