import { createHash } from 'node:crypto';
import { entryOf } from '../base/maps.ts';

export const SPLITS = ['train', 'val'] as const;
export type Split = (typeof SPLITS)[number];

export interface Example {
  name: string;
  /** Of each of its boxes. None for a negative frame. */
  classIds: number[];
}

export type Placed<Frame = Example> = Frame & { split: Split };

export interface SplitOptions {
  /** The share of all frames to validate on. */
  ratio: number;
  seed: number;
}

/** Frames of one scene are nearly alike: validating on one after training on another flatters. */
export function groupOf(name: string): string {
  return name.replace(/_\d{2,}$/, '');
}

/** Gives each new frame a side. The result depends on names and classes, never on their order. */
export function splitFrames<Frame extends Example>(
  base: Placed[],
  added: Frame[],
  options: SplitOptions,
): Placed<Frame>[] {
  const sides = new Map<string, Split>();
  for (const { name, split } of base.filter(hasBoxes)) {
    if (sides.get(groupOf(name)) !== 'train') sides.set(groupOf(name), split);
  }
  const place = (frame: Frame): Placed<Frame> => ({
    ...frame,
    split: (hasBoxes(frame) && sides.get(groupOf(frame.name))) || 'train',
  });

  const free = added.filter((frame) => hasBoxes(frame) && !sides.has(groupOf(frame.name)));
  const tally = new Tally([...base, ...added.map(place)]);
  const groups = shuffledGroups(free, options.seed);
  const validate = (group: Group): boolean => {
    if (sides.has(group.name) || !tally.canSpare(group.frames)) return false;
    sides.set(group.name, 'val');
    tally.moveToValidation(group.frames);
    return true;
  };

  for (const classId of tally.rarestFirst()) {
    if (tally.isValidated(classId)) continue;
    groups.filter(({ frames }) => classIdsOf(frames).includes(classId)).some(validate);
  }
  const wanted = Math.round(options.ratio * (base.length + added.length));
  for (const group of groups) {
    if (tally.validationFrames + group.frames.length / 2 <= wanted) validate(group);
  }
  return added.map(place);
}

interface Group {
  name: string;
  frames: Example[];
}

/** By a hash of the name, so that one more group leaves the order of the others alone. */
function shuffledGroups(frames: Example[], seed: number): Group[] {
  const rankOf = (name: string): Buffer => createHash('sha256').update(`${seed} ${name}`).digest();
  const groups = new Map<string, Group & { rank: Buffer }>();
  for (const frame of frames) {
    const name = groupOf(frame.name);
    entryOf(groups, name, () => ({ name, rank: rankOf(name), frames: [] })).frames.push(frame);
  }
  return [...groups.values()].sort((a, b) => a.rank.compare(b.rank));
}

function hasBoxes({ classIds }: Example): boolean {
  return classIds.length > 0;
}

function classIdsOf(frames: Example[]): number[] {
  return frames.flatMap(({ classIds }) => classIds);
}

/** The number of boxes of each class that occurs. */
export function countBoxes(frames: Example[]): Map<number, number> {
  const counts = new Map<number, number>();
  for (const id of classIdsOf(frames)) counts.set(id, (counts.get(id) ?? 0) + 1);
  return counts;
}

/** What is on each side while groups move from training to validation. */
class Tally {
  validationFrames: number;
  readonly #all: Map<number, number>;
  readonly #trained: Map<number, number>;

  constructor(frames: Placed[]) {
    const training = frames.filter(({ split }) => split === 'train');
    this.validationFrames = frames.length - training.length;
    this.#all = countBoxes(frames);
    this.#trained = countBoxes(training);
  }

  rarestFirst(): number[] {
    return [...this.#all].sort(([a, ofA], [b, ofB]) => ofA - ofB || a - b).map(([id]) => id);
  }

  isValidated(classId: number): boolean {
    return this.#trained.get(classId) !== this.#all.get(classId);
  }

  /** Whether each of their classes would still have something to be learnt from. */
  canSpare(frames: Example[]): boolean {
    return [...countBoxes(frames)].every(([id, count]) => count < (this.#trained.get(id) ?? 0));
  }

  moveToValidation(frames: Example[]): void {
    this.validationFrames += frames.length;
    for (const id of classIdsOf(frames)) this.#trained.set(id, (this.#trained.get(id) ?? 0) - 1);
  }
}
