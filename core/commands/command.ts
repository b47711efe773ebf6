import { z } from 'zod';
import type { Problem } from '../model/problem.ts';
import type { Notice, RunEvent } from '../model/run-event.ts';
import type { SuiteEvent } from '../model/suite/suite-result.ts';
import type { TrackedRun } from './runs/tracked-run.ts';
import type { Workspace } from './workspace.ts';

/** What a command can change: nothing, the device's state, files, or things beyond the game. */
export type Effect = 'read' | 'input' | 'write' | 'privileged';

/** What a command tells its caller while it works. */
export type Progress =
  | { kind: 'run-event'; event: RunEvent }
  /** The same, of one of several runs that go on at once. `device` is as it was asked for. */
  | { kind: 'device-event'; device: string; event: RunEvent }
  | { kind: 'suite-event'; event: SuiteEvent }
  | { kind: 'notice'; notice: Notice }
  | { kind: 'warning'; problem: Problem }
  | { kind: 'image'; bytes: Uint8Array; mimeType: string }
  /** How far a long command that is no run has got, in words. */
  | { kind: 'status'; message: string }
  | { kind: 'update'; update: unknown };

/** What a workbench offers to commands beyond the open project. */
export interface Host {
  /** The device to show first. */
  device?: string;
  /** Where agents reach it. Absent until it listens, and where no port could be opened. */
  endpoint?: () => { url: string; token: string } | undefined;
  openProject(folder: string): Promise<void>;
  /** The system's own dialog, which only the desktop app has. Null when it is dismissed. */
  choosePath?: (kind: 'folder' | 'file') => Promise<string | null>;
}

export const callerSchema = z.object({
  via: z.enum(['cli', 'workbench', 'stdio', 'http']),
  /** False over HTTP without the launch token, where any program on the machine may be calling. */
  isUser: z.boolean(),
  /** The device that a tool uses where it is given none. */
  device: z.string().optional(),
  /** That device is the one in the workbench's mirror, which the caller has not chosen. */
  followsMirror: z.boolean().optional(),
});
export type Caller = z.infer<typeof callerSchema>;

/** One invocation. */
export interface Call {
  workspace: Workspace;
  signal: AbortSignal;
  report: (progress: Progress) => void;
  /** How many of this call's updates the page has yet to deal with. */
  backlog?: () => number;
  /** Absent on the command line. */
  host?: Host;
  /** The user, on the command line, unless stated. */
  caller?: Caller;
  /** Told of a run that this call has begun. */
  onRun?: (run: TrackedRun) => void;
}

export function isAgent({ caller }: Pick<Call, 'caller'>): boolean {
  return caller?.via === 'stdio' || caller?.via === 'http';
}

/** The same call, for work whose news reaches the caller in another way, or is of no use to it. */
export function quietly(call: Call): Call {
  return { ...call, report: () => {} };
}

/** Passes notices on to the caller. */
export function noticesTo({ report }: Pick<Call, 'report'>): (notice: Notice) => void {
  return (notice) => report({ kind: 'notice', notice });
}

/** One capability. Every host offers it from this definition, and holds no logic of its own. */
export interface Command<
  Input extends z.ZodType = z.ZodType,
  Output extends z.ZodType = z.ZodType,
> {
  summary: string;
  effect: Effect;
  /** It is privileged for what it shows, and changes nothing. */
  onlyReads?: true;
  input: Input;
  output: Output;
  /** How long it may take. Without one, it keeps to deadlines of its own. */
  limitMs?: number;
  /** The keys among its arguments whose values the audit must not show. */
  secrets?: string[];
  /** For a dry run: refuses what `run` would, and tells what it would send or write. */
  plan?(input: z.output<Input>, call: Call): Promise<string[]>;
  run(input: z.output<Input>, call: Call): Promise<z.output<Output>>;
}

export function changesNothing({ effect, onlyReads }: Command): boolean {
  return effect === 'read' || onlyReads === true;
}

export function defineCommand<Input extends z.ZodType, Output extends z.ZodType>(
  command: Command<Input, Output>,
): Command<Input, Output> {
  return command;
}

const nothing = z.object({});

/** A command that sends updates until its caller cancels it. */
export interface Watch<Input extends z.ZodType = z.ZodType, Update = unknown> extends Command<
  Input,
  typeof nothing
> {
  watch(input: z.output<Input>, call: Call, send: (update: Update) => void): Promise<void>;
}

export function defineWatch<Input extends z.ZodType, Update>(
  definition: Pick<Watch<Input, Update>, 'summary' | 'input' | 'watch'>,
): Watch<Input, Update> {
  return {
    ...definition,
    effect: 'read',
    output: nothing,
    async run(input, call) {
      await definition.watch(input, call, (update) => call.report({ kind: 'update', update }));
      return {};
    },
  };
}
