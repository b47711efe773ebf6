/** What a training step tells its caller while it works. */
export type TrainingUpdate =
  | { stage: 'collect' | 'annotate' | 'apply' | 'merge'; done: number; total: number }
  | { stage: 'train'; done: number; total: number; map50: number }
  | { stage: 'start'; ultralytics: string; device: string; log: string }
  | { stage: 'validate' | 'export' };

export interface StepContext {
  signal: AbortSignal;
  send: (update: TrainingUpdate) => void;
}
