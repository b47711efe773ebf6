/** A line of the input log. */
export interface InputRecord {
  t: number;
  kind: 'tap' | 'long_press' | 'swipe' | 'multi_touch' | 'key' | 'text';
  x: number | null;
  y: number | null;
  stray: boolean;
  x2?: number;
  y2?: number;
  keycode?: number;
  text?: string;
}

/** What the shell did, which the log also holds with `log_shell=on`. */
export type ShellRecord =
  /** A program and its arguments after word splitting, whether or not it exists. */
  | { kind: 'exec'; argv: string[] }
  /** A file opened by `>` or `>>`. */
  | { kind: 'redirect'; path: string }
  /** Nothing ran: the syntax is wrong, or asks for a substitution. */
  | { kind: 'shell_error'; script: string; message: string };

/** A line on the simulator's stdout. */
export type SimulatorEvent =
  | { event: 'ready'; serial: string; serverPort: number; adbdPort: number }
  | { event: 'error'; message: string }
  | { event: 'done' }
  | ({ event: 'input' } & InputRecord)
  | { event: 'shell'; command: string }
  | { event: 'app'; package: string; level: string; tag: string; message: string };

export type Report = (event: SimulatorEvent) => void;
