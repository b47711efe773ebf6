import { basename, resolve } from 'node:path';
import { z } from 'zod';
import { PlayproofError } from '../../base/errors.ts';
import { nonEmpty } from '../../model/fields.ts';
import { UNSCALED } from '../../model/geometry.ts';
import type { ExampleFile } from '../../project/scene-examples.ts';
import { Trash } from '../../project/trash.ts';
import { stillFrame } from '../../vision/frame.ts';
import {
  encodePng,
  encodeThumbnail,
  readImage,
  shrunkForViewing,
} from '../../vision/image-file.ts';
import { type PixelLook, Vision } from '../../vision/recognizer.ts';
import { type Call, defineCommand } from '../command.ts';
import { deviceId, withDevice } from '../devices/device-argument.ts';

/** A saved image, or else the device's screen. */
const screenSchema = z.strictObject({ device_id: deviceId, image: nonEmpty.optional() });
const exampleSchema = z.strictObject({ label: nonEmpty, example: nonEmpty });

export const SCENE_COMMANDS = {
  'scene.list': defineCommand({
    summary: 'List the scenes that have been taught, and the probes of plug-ins.',
    effect: 'read',
    input: z.strictObject({}),
    output: z.object({
      scenes: z.array(z.object({ label: z.string(), examples: z.array(z.string()) })),
      probes: z.array(z.object({ label: z.string(), description: z.string() })),
      faults: z.array(z.string()),
    }),
    async run(_, { workspace: { assets } }) {
      const [files, plugins] = await Promise.all([assets.examples.list(), assets.plugins.load()]);
      const scenes = [...new Set(files.map(({ label }) => label))].map((label) => ({
        label,
        examples: files.filter((file) => file.label === label).map(({ path }) => basename(path)),
      }));
      const probes = plugins.probes.map(({ label, description = '' }) => ({ label, description }));
      return { scenes, probes, faults: plugins.faults };
    },
  }),

  'scene.classify': defineCommand({
    summary: 'Name the scene on a device or in an image. "unknown" is never a guess.',
    effect: 'read',
    input: screenSchema,
    output: z.object({
      scene: z.string(),
      confidence: z.number(),
      evidence: z.record(z.string(), z.unknown()),
      checked: z.array(z.string()),
      likeness: z.array(z.object({ label: z.string(), score: z.number() })),
      faults: z.array(z.string()),
    }),
    run: (screen, call) => onScreen(screen, call, (vision, look) => vision.classify(look)),
  }),

  'scene.teach': defineCommand({
    summary: "Save a device's screen, or an image, as an example of a scene.",
    effect: 'write',
    input: screenSchema.extend({ label: nonEmpty }),
    output: z.object({
      path: z.string(),
      /** What it was taken for until now. Another taught scene means that the two are too alike. */
      was: z.string(),
    }),
    run: ({ label, ...screen }, call) =>
      onScreen(screen, call, async (vision, look) => {
        const { scene: was } = await vision.classify({ ...look, foreground: undefined });
        if (was === 'blank') {
          throw new PlayproofError(
            'bad-argument',
            'The screen is blank. Wait for the scene to show.',
          );
        }
        const png = await encodePng({ ...look.frame, size: shrunkForViewing(look.frame.size) });
        return { path: await call.workspace.assets.examples.add(label, png), was };
      }),
  }),

  'scene.thumbnail': defineCommand({
    summary: "Read one of a scene's examples as a small JPEG.",
    effect: 'read',
    input: exampleSchema,
    output: z.object({ jpeg: z.instanceof(Uint8Array) }),
    async run(wanted, call) {
      const picture = await (await findExample(wanted, call)).read();
      return { jpeg: new Uint8Array(await encodeThumbnail(stillFrame(picture))) };
    },
  }),

  'scene.forget': defineCommand({
    summary: "Move one of a scene's examples to the project's trash.",
    effect: 'write',
    input: exampleSchema,
    output: z.object({}),
    async run(wanted, call) {
      const { path } = await findExample(wanted, call);
      const trash = new Trash(call.workspace.project.root, 'scenes');
      await trash.put(wanted.label, { [wanted.example]: path });
      return {};
    },
  }),
};

async function onScreen<Result>(
  { device_id, image }: z.infer<typeof screenSchema>,
  call: Call,
  work: (vision: Vision, look: PixelLook) => Promise<Result>,
): Promise<Result> {
  const { workspace, signal } = call;
  const vision = new Vision(workspace.workers, workspace.assets);
  if (image !== undefined) {
    const frame = stillFrame(await readImage(resolve(image)));
    return work(vision, { frame, scale: UNSCALED, signal });
  }
  return withDevice(call, { device: device_id, needsStream: false }, async ({ device, frames }) => {
    const foreground = (): Promise<string | null> => device.apps.foreground(signal);
    return work(vision, {
      frame: await frames.current(signal),
      scale: UNSCALED,
      foreground,
      signal,
    });
  });
}

async function findExample(
  { label, example }: z.infer<typeof exampleSchema>,
  { workspace }: Call,
): Promise<ExampleFile> {
  const files = await workspace.assets.examples.list();
  const found = files.find((file) => file.label === label && basename(file.path) === example);
  if (found) return found;
  const message = `The scene "${label}" has no example "${example}". scene.list names them.`;
  throw new PlayproofError('bad-argument', message);
}
