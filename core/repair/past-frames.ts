import { join } from 'node:path';
import { isFile, readText } from '../base/files.ts';
import { entryOf } from '../base/maps.ts';
import type { RunIndex } from '../evidence/history/run-index.ts';
import { placeOf } from '../evidence/history/run-places.ts';
import { type NodeFrame, readNodeFrames } from '../evidence/node-frames.ts';
import { parseUiTree, type UiTree } from '../hierarchy/ui-tree.ts';
import { type Frame, stillFrame } from '../vision/frame.ts';
import { readImage } from '../vision/image-file.ts';

/** How far back frames are sought, in runs of the one task. */
const MOST_RUNS = 50;
const MOST_FRAMES = 12;

export interface PastFrame extends NodeFrame {
  /** The run's folder: from the findings folder, and in full. */
  run: string;
  folder: string;
  params: Record<string, string>;
}

export interface Still {
  frame: Frame;
  tree?: UiTree;
}

/** The frames that a task's past runs have kept. */
export class PastFrames {
  readonly #byNode = new Map<string, PastFrame[]>();

  /** @param all Newest first. */
  private constructor(
    readonly all: PastFrame[],
    /** How many more are listed, but deleted. */
    readonly lost: number,
  ) {
    for (const frame of all) entryOf(this.#byNode, frame.node, () => []).push(frame);
  }

  /** @param alsoRun The folder of a run that must be among them, however old it is. */
  static async of(
    task: string,
    index: RunIndex,
    signal: AbortSignal,
    alsoRun?: string,
  ): Promise<PastFrames> {
    const runs = new Map<string, PastFrame[]>();
    for await (const frames of index.readEach((folder) => framesIn(folder, task), signal)) {
      if (runs.set(frames[0]?.folder ?? '', frames).size === MOST_RUNS) break;
    }
    if (alsoRun !== undefined && !runs.has(alsoRun))
      runs.set(alsoRun, (await framesIn(alsoRun, task)) ?? []);
    const listed = [...runs.values()].flat();
    const kept = listed.filter(({ folder, file }) => isFile(join(folder, file)));
    return new PastFrames(kept, listed.length - kept.length);
  }

  get nodes(): string[] {
    return [...this.#byNode.keys()];
  }

  get runs(): number {
    return new Set(this.all.map(({ run }) => run)).size;
  }

  /** Hits and misses alike, newest first. */
  ofNode(node: string): PastFrame[] {
    return this.#byNode.get(node) ?? [];
  }

  passed(node: string): PastFrame[] {
    return this.ofNode(node)
      .filter(({ diagnosis }) => !diagnosis)
      .slice(0, MOST_FRAMES);
  }
}

async function framesIn(folder: string, task: string): Promise<PastFrame[] | undefined> {
  const kept = await readNodeFrames(folder, task);
  const run = placeOf(folder).join('/');
  return kept?.frames.map((frame) => ({ ...frame, run, folder, params: kept.params })).reverse();
}

/** Undefined where the picture is damaged. */
export async function loadStill({ folder, file, dump }: PastFrame): Promise<Still | undefined> {
  const [picture, tree] = await Promise.all([
    readImage(join(folder, file)).catch(() => undefined),
    dump === undefined
      ? undefined
      : readText(join(folder, dump))
          .then(parseUiTree)
          .catch(() => undefined),
  ]);
  return picture && { frame: stillFrame(picture), tree };
}
