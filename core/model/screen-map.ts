import { z } from 'zod';
import { refusalSchema } from './memory.ts';
import { boxSchema } from './sighting.ts';

// What an exploration has found of an app. Screens are numbered from 1, as they were discovered.

/** Starts the name that an exploration's run has in place of a task's. The package follows. */
export const EXPLORATION_PREFIX = 'explore:';

export const EXPLORATION_BUDGET = { actions: 300, seconds: 600 };

const screenSchema = z.object({
  number: z.int(),
  name: z.string(),
  dialog: z.boolean(),
  size: z.tuple([z.number(), z.number()]),
  /** A small JPEG, from the run's folder. */
  thumbnail: z.string(),
});
export type MapScreen = z.infer<typeof screenSchema>;

const edgeSchema = z.object({
  /** 0 is the app's start. */
  from: z.int(),
  /** Absent where it led out of the app, or to a finding. */
  to: z.int().optional(),
  /** The `seq` of a finding. */
  finding: z.int().optional(),
  /** `wait` where the app went on by itself. */
  action: z.enum(['tap', 'fill', 'scroll', 'back', 'wait']),
  /** The control's. */
  label: z.string().optional(),
});
export type MapEdge = z.infer<typeof edgeSchema>;

const refusedSchema = refusalSchema.extend({
  screen: z.int(),
  label: z.string(),
  /** Where it is in the screen's thumbnail, in device pixels, if it shows there. */
  bbox: boxSchema.optional(),
});

/** All in reach was tried, a budget ran out, one crash was enough, or the app would not start. */
const endSchema = z.enum(['explored', 'actions', 'seconds', 'crash', 'stuck']);
export type ExplorationEnd = z.infer<typeof endSchema>;

export const screenMapSchema = z.object({
  screens: z.array(screenSchema),
  edges: z.array(edgeSchema),
  refused: z.array(refusedSchema),
  /** Absent where it was stopped, or failed. */
  ended: endSchema.optional(),
});
export type ScreenMap = z.infer<typeof screenMapSchema>;

/** A map grows by these, each an event of the run. */
export const mapAdditionSchema = screenMapSchema.partial();
export type MapAddition = z.infer<typeof mapAdditionSchema>;

export function extendMap(map: ScreenMap | undefined, added: MapAddition): ScreenMap {
  const ended = added.ended ?? map?.ended;
  return {
    screens: [...(map?.screens ?? []), ...(added.screens ?? [])],
    edges: [...(map?.edges ?? []), ...(added.edges ?? [])],
    refused: [...(map?.refused ?? []), ...(added.refused ?? [])],
    ...(ended && { ended }),
  };
}
