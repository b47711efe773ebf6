import type { Crew } from './crew.ts';

/** Calls `expire` at the task's `run_timeout_ms`, not counting pauses and time unseen. Returns a function that cancels. */
export function limitRun(crew: Crew, expire: () => void): () => void {
  const { clock, debug, phone } = crew;
  const excusedMs = (): number => debug.pausedMs + phone.stream.unseenMs;
  const startedAt = clock.now() - excusedMs();
  let cancelTimer: (() => void) | undefined;
  const arm = (): void => {
    cancelTimer?.();
    const limit = crew.task.run_timeout_ms;
    if (limit === undefined || debug.pause) return;
    const excused = excusedMs();
    cancelTimer = clock.at(startedAt + excused + limit, () =>
      excusedMs() > excused ? arm() : expire(),
    );
  };
  arm();
  const stopListening = debug.changes.add(arm);
  return () => {
    stopListening();
    cancelTimer?.();
  };
}
