import { z } from 'zod';
import { proposeAnchor, proposeLandmark } from '../../agent/propose-anchor.ts';
import { pixelAt, Scene, type SceneSources } from '../../agent/scene.ts';
import { PlayproofError } from '../../base/errors.ts';
import { box, nonEmpty, pixel, resolution } from '../../model/fields.ts';
import { type Box, boxOf, formatBox, formatSize, intersect, sizeOf } from '../../model/geometry.ts';
import { isError } from '../../model/problem.ts';
import { proposalSchema } from '../../model/proposal.ts';
import { boxSchema, hitSchema, pointSchema, type Sighting } from '../../model/sighting.ts';
import { checkRecognition } from '../../model/task/check-recognition.ts';
import { recognitionSchema } from '../../model/task/recognition.ts';
import type { Frame } from '../../vision/frame.ts';
import { type Call, defineCommand } from '../command.ts';
import { deviceId } from '../devices/device-argument.ts';
import { HeldPictures } from './held-pictures.ts';
import { ShownDevices } from './shown-devices.ts';
import { withLook } from './with-look.ts';

const LEAST_BOX_SIDE = 4;

/** The task's `screen`. Anchors come back in its coordinates. */
const screen = resolution.optional();

export const proposeAnchorCommand = defineCommand({
  summary: 'Propose anchors for a box or a point of a held picture, or for its screen as a whole.',
  effect: 'read',
  input: z.strictObject({
    picture_id: nonEmpty,
    target: z.discriminatedUnion('kind', [
      z.strictObject({ kind: z.literal('box'), box }),
      z.strictObject({ kind: z.literal('point'), point: z.tuple([pixel, pixel]) }),
      z.strictObject({ kind: z.literal('screen'), avoid: box.optional() }),
    ]),
    screen,
    /** The device that the picture is of, whose controls may be known. */
    device_id: deviceId,
    /** The same screen a moment before, and the screen before the last step. */
    earlier_id: nonEmpty.optional(),
    previous_id: nonEmpty.optional(),
  }),
  output: proposalSchema,
  async run({ target, ...input }, call) {
    const held = call.workspace.service(HeldPictures);
    const scene = sceneOf(call, {
      frame: held.get(input.picture_id),
      screen: input.screen,
      dump: call.workspace.service(ShownDevices).find(input.device_id)?.dump,
      earlier: input.earlier_id ? held.get(input.earlier_id) : undefined,
      previous: input.previous_id ? held.get(input.previous_id) : undefined,
    });
    if (target.kind === 'screen') return proposeLandmark(scene, target.avoid);
    if (target.kind === 'box') {
      return proposeAnchor(scene, { box: partOn(scene.frame, target.box, LEAST_BOX_SIDE) });
    }
    partOn(scene.frame, pixelAt(target.point), 1);
    return proposeAnchor(scene, { point: target.point });
  },
});

export const cropPicture = defineCommand({
  summary: "Cut a template from a held picture, at the task's scale.",
  effect: 'read',
  input: z.strictObject({ picture_id: nonEmpty, box, screen }),
  output: z.object({ png: z.instanceof(Uint8Array), roi: boxSchema }),
  async run(input, call) {
    const frame = call.workspace.service(HeldPictures).get(input.picture_id);
    const scene = sceneOf(call, { frame, screen: input.screen });
    const part = partOn(frame, input.box, LEAST_BOX_SIDE);
    return { png: (await scene.crop(part)).png, roi: scene.roiAround(part) };
  },
});

const sightingSchema: z.ZodType<Sighting> = z.union([
  z.object({ hit: hitSchema, all: z.array(pointSchema) }),
  z.object({
    hit: z.null(),
    miss: z.object({ reason: z.string(), score: z.number(), bbox: boxSchema.optional() }),
  }),
]);

export const tryAnchor = defineCommand({
  summary: 'Try a recognition on a held picture, or else on the live screen, as a run would.',
  effect: 'read',
  input: z.strictObject({
    recognition: recognitionSchema,
    screen,
    picture_id: nonEmpty.optional(),
    device_id: deviceId,
  }),
  output: sightingSchema,
  async run({ recognition, ...source }, call) {
    const fault = checkRecognition(recognition).find(isError);
    if (fault) throw new PlayproofError('bad-argument', fault.message);
    return withLook(source, call, (look) => look.recognize(recognition));
  },
});

function sceneOf(
  { workspace, signal }: Call,
  sources: Omit<SceneSources, 'workers' | 'assets' | 'signal'>,
): Scene {
  const { workers, assets } = workspace;
  return new Scene({ ...sources, workers, assets, signal });
}

function partOn(frame: Frame, wanted: Box, leastSide: number): Box {
  const part = intersect(wanted, boxOf(frame.size));
  const { width, height } = sizeOf(part);
  if (Math.min(width, height) >= leastSide) return part;
  const message = `${formatBox(wanted)} covers too little of the ${formatSize(frame.size)} picture.`;
  throw new PlayproofError('bad-argument', `${message} Pick a larger part of it.`);
}
