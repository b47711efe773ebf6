import type { Crew } from './crew.ts';

/** Calls `expire` at the task's `run_timeout_ms`, not counting pauses. Returns a function that cancels. */
export function limitRun(crew: Crew, expire: () => void): () => void {
  const { clock, debug } = crew;
  const startedAt = clock.now();
  let cancelTimer: (() => void) | undefined;
  const arm = (): void => {
    cancelTimer?.();
    const limit = crew.task.run_timeout_ms;
    if (limit === undefined || debug.pause) return;
    cancelTimer = clock.at(startedAt + debug.pausedMs + limit, expire);
  };
  arm();
  const stopListening = debug.changes.add(arm);
  return () => {
    stopListening();
    cancelTimer?.();
  };
}
