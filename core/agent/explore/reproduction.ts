import type { Crash } from '../../model/described-screen.ts';
import type { Frame } from '../../vision/frame.ts';
import type { Deed } from '../deeds.ts';
import { CRASH_WATCH_MS, draftFromDeeds } from '../draft-from-deeds.ts';
import type { SaveTemplate, Sight } from '../recording/draft-task.ts';
import type { Footprint } from './trail.ts';

/** Android takes its time over a frozen app. */
const FREEZE_WATCH_MS = 20_000;

export interface Mishap {
  app: string;
  type: Crash['type'];
  /** From a cold start. */
  way: Footprint[];
  frame: Frame;
}

/** The text of a task that starts the app afresh, goes the same way, and waits for the crash. */
export async function draftReproduction(
  { app, type, way, frame }: Mishap,
  sight: Sight,
  saveTemplate: SaveTemplate,
): Promise<string> {
  const deeds = way.flatMap((footprint) => footprint.deeds);
  const { before = frame, at = 0 } = deeds[0] ?? {};
  const what = { kind: 'launch', package: app, isCold: true } as const;
  const launch: Deed = { tool: 'explore_app', what, before, at };
  const watchMs = type === 'anr' ? FREEZE_WATCH_MS : CRASH_WATCH_MS;
  return (await draftFromDeeds([launch, ...deeds], sight, saveTemplate, { watchMs })).text;
}
