import { join } from 'node:path';
import { z } from 'zod';
import { readText } from '../base/files.ts';
import { parseJsonLine } from '../base/json-line.ts';
import { type Diagnosis, diagnosisSchema } from '../model/diagnosis.ts';
import type { Question } from '../model/run-event.ts';
import { conceal } from '../model/secrets.ts';
import type { Recognition } from '../model/task/recognition.ts';
import { versionOf } from '../project/version-token.ts';
import type { Frame } from '../vision/frame.ts';
import { encodeFineJpeg, encodePng } from '../vision/image-file.ts';
import { numbered, type RunFiles } from './recorder/run-files.ts';

// The screens on which a run recognised or missed each node, kept so that edits can be tried on them.

export const NODE_FRAMES_FOLDER = 'frames';

const NODE_FRAMES_VERSION = 1;
const INDEX_FILE = `${NODE_FRAMES_FOLDER}/index.jsonl`;
const MOST_MISSES = 10;

const headingSchema = z.object({
  schema_version: z.literal(NODE_FRAMES_VERSION),
  task: z.string(),
  params: z.record(z.string(), z.string()),
});
type Heading = z.infer<typeof headingSchema>;

const fileName = z.string().regex(/^frames\/\d+\.\w+$/);

const nodeFrameSchema = z.object({
  node: z.string(),
  t: z.number(),
  /** Tells whether two frames were judged by the same recognition. */
  anchor: z.string(),
  file: fileName,
  dump: fileName.optional(),
  /** Present where the node was missed. */
  diagnosis: diagnosisSchema.optional(),
});
export type NodeFrame = z.infer<typeof nodeFrameSchema>;

export interface RunFrames extends Heading {
  /** In order of time. */
  frames: NodeFrame[];
}

export function anchorToken(recognition: Recognition): string {
  return versionOf(JSON.stringify(recognition));
}

export interface Judgement extends Question {
  node: string;
  t: number;
  diagnosis?: Diagnosis;
}

type Saved = [picture: string | undefined, dump: string | undefined];

export class NodeFrameWriter {
  readonly #counts = new Map<string, number>();
  readonly #missed = new WeakMap<Frame, Promise<Saved>>();
  #files = 0;
  #hasHeading = false;

  /** @param perNode How many frames to keep of a node that is recognised again and again. */
  constructor(
    private readonly files: RunFiles,
    private readonly heading: Omit<Heading, 'schema_version'>,
    private readonly perNode: number,
    private readonly secrets: string[],
  ) {}

  /** Returns the frame's file, if it was kept. */
  async keep(
    { node, t, recognition, dump, diagnosis }: Judgement,
    frame: Frame,
  ): Promise<string | undefined> {
    // A secret is not stored, so what it has filled in could never be tried again.
    const written = JSON.stringify(recognition);
    if (recognition.type === 'always' || conceal(written, this.secrets) !== written)
      return undefined;

    const anchor = anchorToken(recognition);
    const key = JSON.stringify([node, anchor, diagnosis !== undefined]);
    const count = this.#counts.get(key) ?? 0;
    if (this.perNode === 0 || count >= (diagnosis ? MOST_MISSES : this.perNode)) return undefined;
    this.#counts.set(key, count + 1);

    // All the nodes that one wait has missed share its frame.
    const saving =
      (diagnosis && this.#missed.get(frame)) ?? this.#save(frame, dump, diagnosis !== undefined);
    if (diagnosis) this.#missed.set(frame, saving);
    const [file, dumpFile] = await saving;
    if (file) this.#list({ node, t, anchor, file, dump: dumpFile, diagnosis });
    return file;
  }

  #save(frame: Frame, dump: string | undefined, isMiss: boolean): Promise<Saved> {
    const stem = `${NODE_FRAMES_FOLDER}/${numbered(++this.#files, 3)}`;
    return Promise.all([
      // A template may be cut from the frame of a miss, so that one is lossless.
      isMiss
        ? this.files.write(`${stem}.png`, encodePng(frame))
        : this.files.write(`${stem}.jpg`, encodeFineJpeg(frame)),
      dump === undefined ? undefined : this.files.write(`${stem}.xml`, conceal(dump, this.secrets)),
    ]);
  }

  #list(frame: NodeFrame): void {
    if (!this.#hasHeading) {
      const heading = { schema_version: NODE_FRAMES_VERSION, ...this.heading };
      this.files.appendLine(INDEX_FILE, JSON.stringify(heading));
      this.#hasHeading = true;
    }
    this.files.appendLine(INDEX_FILE, JSON.stringify(frame));
  }
}

/** Undefined for a run that has kept none, or is of another task. Damaged lines are passed over. */
export async function readNodeFrames(folder: string, task: string): Promise<RunFrames | undefined> {
  const lines = (await readText(join(folder, INDEX_FILE)).catch(() => '')).split(/[\r\n]/);
  const first = lines.find((line) => line.trimStart().startsWith('{'));
  const heading = parseJsonLine(headingSchema, first ?? '');
  if (heading?.task !== task) return undefined;
  const frames = lines.flatMap((line) => parseJsonLine(nodeFrameSchema, line) ?? []);
  return { ...heading, frames: frames.sort((a, b) => a.t - b.t) };
}
