import { linearDraft } from '../../model/edit/linear-draft.ts';
import type { Crash } from '../../model/described-screen.ts';
import type { Frame } from '../../vision/frame.ts';
import { type Deed, draftFromDeeds } from '../deeds.ts';
import type { SaveTemplate, Sight } from '../recording/draft-task.ts';
import type { Footprint } from './trail.ts';

/** How long the task stays after its last move. Android takes its time over a frozen app. */
const WATCH_MS = { usual: 3000, frozen: 20_000 };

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
  const { nodes } = await draftFromDeeds([launch, ...deeds], sight, saveTemplate);

  const duration_ms = type === 'anr' ? WATCH_MS.frozen : WATCH_MS.usual;
  const watch = {
    comment: 'The run reports the crash while it waits here. Once that is fixed, it finds nothing.',
    recognition: { type: 'always' },
    action: { type: 'wait', params: { duration_ms } },
  };
  return linearDraft([...nodes, watch], [before.size.width, before.size.height]);
}
