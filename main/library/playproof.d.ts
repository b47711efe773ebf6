// The library, as published. It imports nothing, and is public: add to it, change none of it.

export type Severity = 'info' | 'warning' | 'error' | 'critical';

export interface ProjectOptions {
  /** Where results are written. The project's `outputs/` by default. */
  out?: string;
  /** Runs the project's plug-ins, which are programs. */
  trust?: boolean;
}

export interface RunOptions {
  /** A serial or `sim[:OPTIONS]`. By default the only device. */
  device?: string;
  params?: Record<string, string>;
  /** The least severity of finding that keeps a run from passing. `error` by default. */
  failOn?: Severity | 'none';
  /** Stops the run, which still reports. */
  signal?: AbortSignal;
}

export interface Finding {
  /** Such as `crash`, `anr` or `watchdog`. */
  type: string;
  severity: Severity;
  node: string | null;
  message: string;
}

/** It also has every other field of `playproof run --json`. */
export interface Run {
  /** Whether `playproof run` would exit with 0. */
  passed: boolean;
  /** Such as "Completed, with 1 finding (1 error)". */
  verdict: string;
  status: 'completed' | 'failed' | 'agent_required' | 'stopped';
  error: string | null;
  /** Present where the phone or its link ended the run, and the game is not to blame. */
  cause?: 'device';
  steps: { node: string; t: number }[];
  findings: Finding[];
  report: { run_dir: string; report_html_path: string | null };
}

export interface Project {
  /**
   * Plays a task or recipe, by name or path. A run that fails is a result. One that cannot begin
   * throws an error with a `code`, such as `invalid-file` or `device-missing`.
   */
  run(task: string, options?: RunOptions): Promise<Run>;
  /** Any command that `playproof call` lists. */
  call(command: string, input?: object, options?: { signal?: AbortSignal }): Promise<unknown>;
  /** Until then it keeps its models loaded, and the process alive. */
  close(): Promise<void>;
}

export declare function openProject(folder: string, options?: ProjectOptions): Promise<Project>;
