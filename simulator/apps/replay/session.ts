import { readFile, stat } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser';
import sharp from 'sharp';
import { z } from 'zod';
import { causeOf, UsageError } from '../../errors.ts';
import { isSupportedSize, MAX_SIDE, MIN_SIDE } from '../../options.ts';
import type { Picture } from '../../phone/surface.ts';
import type { Size } from '../app.ts';

const SCHEMA_VERSION = 1;
const MAX_FILE_BYTES = 2 ** 20;
const MAX_PIXEL_BYTES = 2 ** 31;

const boxSchema = z
  .tuple([z.number(), z.number(), z.number(), z.number()])
  .refine(
    ([x1, y1, x2, y2]) => x1 <= x2 && y1 <= y2,
    'expected [x1, y1, x2, y2], corners in order',
  );

const sessionSchema = z.object({
  schema_version: z.literal(SCHEMA_VERSION).optional(),
  frame_ms: z.number().positive(),
  stages: z
    .array(z.object({ frames: z.array(z.string()).min(1), tap: boxSchema.optional() }))
    .min(1),
});

const newerSchema = z.object({ schema_version: z.number().gt(SCHEMA_VERSION) });

export interface Stage {
  pictures: Picture[];
  tap: z.infer<typeof boxSchema> | undefined;
}

export interface Session {
  size: Size;
  frameMs: number;
  stages: Stage[];
}

export async function loadSession(file: string): Promise<Session> {
  const { frame_ms: frameMs, stages } = validate(parseJson(await readText(file), file), file);
  const deadEnd = stages.slice(0, -1).findIndex((stage) => !stage.tap);
  if (deadEnd !== -1) {
    throw new UsageError(
      `The replay ${file} can never get past stages.${deadEnd}; give that stage a "tap" box.`,
    );
  }

  const names = [...new Set(stages.flatMap((stage) => stage.frames))];
  const size = await commonSize(names, file);
  const decoded = names.map(async (name) => [name, await decodeFrame(name, file, size)] as const);
  const pictures = new Map(await Promise.all(decoded));
  return {
    size,
    frameMs,
    stages: stages.map(({ frames, tap }) => ({
      pictures: frames.flatMap((name) => pictures.get(name) ?? []),
      tap,
    })),
  };
}

async function readText(file: string): Promise<string> {
  const unreadable = (error: unknown): never => {
    throw new UsageError(
      `Cannot read the replay ${file} (${causeOf(error)}); give replay= the path of a session file.`,
    );
  };
  if ((await stat(file).catch(unreadable)).size > MAX_FILE_BYTES) {
    throw new UsageError(`The replay ${file} is over 1 MB; give replay= a session's JSON file.`);
  }
  const bytes = await readFile(file).catch(unreadable);
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}

/** JSON starts with ASCII, so UTF-16 shows by its zero bytes even without a byte order mark. */
function encodingOf([first, second]: Buffer): string {
  if (first === 0xff || second === 0) return 'utf-16le';
  if (first === 0xfe || first === 0) return 'utf-16be';
  return 'utf-8';
}

function parseJson(text: string, file: string): unknown {
  const errors: ParseError[] = [];
  const json: unknown = parse(text, errors, { allowTrailingComma: true });
  const [first] = errors;
  if (!first) return json;
  const line = text.slice(0, first.offset).split('\n').length;
  const problem = printParseErrorCode(first.error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
  throw new UsageError(`The replay ${file} is not valid JSON (${problem}); mend line ${line}.`);
}

function validate(json: unknown, file: string): z.infer<typeof sessionSchema> {
  const newer = newerSchema.safeParse(json);
  if (newer.success) {
    throw new UsageError(
      `The replay ${file} has schema_version ${newer.data.schema_version}, ` +
        `and this version reads ${SCHEMA_VERSION}; update Playproof.`,
    );
  }
  const session = sessionSchema.safeParse(json);
  if (session.success) return session.data;
  const [issue] = session.error.issues;
  const place = issue?.path.join('.') || 'its top level';
  throw new UsageError(`The replay ${file} is not valid (${issue?.message}); mend ${place}.`);
}

/** Reads only the headers, so that an oversized replay is refused before it fills the memory. */
async function commonSize(names: string[], file: string): Promise<Size> {
  const sizes = await Promise.all(
    names.map((name) => openFrame(name, file).metadata().catch(badFrame(name, file))),
  );
  const { width = 0, height = 0 } = sizes[0] ?? {};
  const odd = sizes.findIndex((size) => size.width !== width || size.height !== height);
  if (odd !== -1) {
    throw new UsageError(
      `The frame ${names[odd]} of the replay ${file} is not ${width}x${height} like the first; ` +
        'give every frame the same size.',
    );
  }
  if (!isSupportedSize({ width, height })) {
    throw new UsageError(
      `The frames of the replay ${file} are ${width}x${height}; ` +
        `use sides from ${MIN_SIDE} to ${MAX_SIDE}.`,
    );
  }
  if (names.length * width * height * 4 > MAX_PIXEL_BYTES) {
    throw new UsageError(`The frames of the replay ${file} need over 2 GB of memory; use fewer.`);
  }
  return { width, height };
}

async function decodeFrame(name: string, file: string, size: Size): Promise<Picture> {
  const image = openFrame(name, file).flatten().toColourspace('srgb').ensureAlpha().raw();
  return { ...size, pixels: await image.toBuffer().catch(badFrame(name, file)) };
}

function openFrame(name: string, file: string): ReturnType<typeof sharp> {
  return sharp(resolve(dirname(file), name.replaceAll('\\', '/')));
}

function badFrame(name: string, file: string): () => never {
  return () => {
    throw new UsageError(
      `The frame ${name} of the replay ${file} is missing or is not an image; ` +
        "check its path, which is relative to the replay's folder.",
    );
  };
}
