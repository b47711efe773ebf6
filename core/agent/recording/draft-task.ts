import { templateNameOf } from '../../model/edit/anchor-names.ts';
import {
  type Drafter,
  type DraftStep,
  draftStep,
  UNANCHORED,
} from '../../model/edit/draft-step.ts';
import { linearDraft } from '../../model/edit/linear-draft.ts';
import { UNSCALED } from '../../model/geometry.ts';
import { gestureOf } from '../../model/gesture.ts';
import type { JsonObject } from '../../model/json-value.ts';
import { textRecognition } from '../../model/proposal.ts';
import type { Frame } from '../../vision/frame.ts';
import { proposeAnchor, proposeLandmark } from '../propose-anchor.ts';
import { type Dump, Scene, type SceneSources } from '../scene.ts';
import type { Session } from './session.ts';

export type Sight = Pick<SceneSources, 'workers' | 'assets' | 'signal'>;

/** Saves an image under this name or one like it, and gives the name that it got. */
export type SaveTemplate = (name: string, png: Uint8Array) => Promise<string>;

/** A task that does what a recording did, a node for each touch, and the nodes that are in it. */
export async function draftTask(
  session: Session,
  sight: Sight,
  saveTemplate: SaveTemplate,
): Promise<{ text: string; nodes: JsonObject[] }> {
  const drafter = drafterFor(sight, saveTemplate);
  const nodes: JsonObject[] = [];
  let screen: [number, number] | undefined;
  let last: DraftStep<Frame> | undefined;
  let liftedAt: number | undefined;

  for (const touch of session.touches) {
    sight.signal.throwIfAborted();
    const { images, t_offset_ms, duration_ms } = touch;
    const before = {
      picture: await session.frame(images.before),
      earlier: images.earlier === undefined ? undefined : await session.frame(images.earlier),
      waitedMs: t_offset_ms - (liftedAt ?? t_offset_ms),
    };
    screen ??= [before.picture.size.width, before.picture.size.height];
    last = await draftStep(drafter, gestureOf(touch), before, last);
    liftedAt = t_offset_ms + duration_ms;
    nodes.push(last.node);
  }
  return { text: linearDraft(nodes, screen ?? [0, 0]), nodes };
}

/** The task is drawn at the device's own resolution, so nothing is scaled. */
export function drafterFor(
  sight: Sight,
  saveTemplate: SaveTemplate,
  dumpOf: (frame: Frame) => Dump | undefined = () => undefined,
): Drafter<Frame> {
  return {
    propose(frame, subject, others) {
      const scene = new Scene({ frame, dump: dumpOf(frame), ...others, ...sight });
      return subject.kind === 'screen'
        ? proposeLandmark(scene, subject.avoid)
        : proposeAnchor(scene, { point: subject.point });
    },
    async saveAnchor(option, label) {
      if (option.kind !== 'template') return textRecognition(option);
      const template = await saveTemplate(templateNameOf(label), option.png);
      return { type: 'template', template, roi: option.roi };
    },
    toTask: () => UNSCALED,
    unanchored: () => UNANCHORED,
  };
}
