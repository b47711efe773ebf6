import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { readLines } from '../../agent/scene.ts';
import { PlayproofError } from '../../base/errors.ts';
import { type Frame, stillFrame } from '../../vision/frame.ts';
import { decodeImage } from '../../vision/image-file.ts';
import { defineCommand } from '../command.ts';

const MOST_HELD = 8;

/** The pictures that viewers have asked about most lately. */
export class HeldPictures {
  readonly #frames = new Map<string, Frame>();

  add(frame: Frame): string {
    const id = randomUUID();
    this.#frames.set(id, frame);
    const [oldest = id] = this.#frames.keys();
    if (this.#frames.size > MOST_HELD) this.#frames.delete(oldest);
    return id;
  }

  get(id: string): Frame {
    const frame = this.#frames.get(id);
    if (!frame) {
      throw new PlayproofError('picture-gone', 'That picture is no longer held. Hold it again.');
    }
    this.#frames.delete(id);
    this.#frames.set(id, frame);
    return frame;
  }
}

const side = z.int().min(2).max(8192);
const bytes = z.instanceof(Uint8Array);

/** A video frame as it was decoded, which is what a run would see. */
const videoFrameSchema = z
  .strictObject({
    format: z.literal('i420'),
    width: side.multipleOf(2),
    height: side.multipleOf(2),
    matrix: z.enum(['bt601', 'bt709']),
    fullRange: z.boolean(),
    data: bytes,
  })
  .refine(({ width, height, data }) => data.length === width * height * 1.5, {
    path: ['data'],
    error: 'must hold one and a half bytes a pixel.',
  });

export const holdPicture = defineCommand({
  summary: 'Hold a video frame or an image file, to pick anchors from and to try them on.',
  effect: 'read',
  input: z.strictObject({
    picture: z.discriminatedUnion('format', [
      videoFrameSchema,
      z.strictObject({ format: z.literal('file'), data: bytes }),
    ]),
    /** The display that it shows, where that is not its own size. */
    display: z.strictObject({ width: side, height: side }).optional(),
    /** Begin to read its text, since a proposal is about to be asked for. */
    read_ahead: z.boolean().default(false),
  }),
  output: z.object({ picture_id: z.string() }),
  async run({ picture, display, read_ahead }, { workspace }) {
    const decoded =
      picture.format === 'file'
        ? await decodeImage(Buffer.from(picture.data), 'The picture')
        : picture;
    const frame = { ...stillFrame(decoded), ...(display && { size: display }) };
    if (read_ahead) void readLines(frame, workspace);
    return { picture_id: workspace.service(HeldPictures).add(frame) };
  },
});
