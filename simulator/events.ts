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

/** A line on the simulator's stdout. */
export type SimulatorEvent =
  | { event: 'ready'; serial: string; serverPort: number; adbdPort: number }
  | { event: 'error'; message: string }
  | { event: 'done' }
  | ({ event: 'input' } & InputRecord)
  | { event: 'shell'; command: string }
  | { event: 'app'; package: string; level: string; tag: string; message: string };

export type Report = (event: SimulatorEvent) => void;
