import { type FrameTrial, type Repair, tallyOf } from '../model/repair.ts';
import { someOf } from '../model/suggest.ts';
import { recognitionSchema } from '../model/task/recognition.ts';
import { nodeNamed, type Task } from '../model/task/task.ts';
import { isSameScreen } from '../vision/frame.ts';
import type { TemplateLookup } from '../vision/template/template-image.ts';
import { mendRecognition, type Site } from './mend.ts';
import { loadStill, type PastFrame, type Still } from './past-frames.ts';
import type { Remedy } from './remedies.ts';
import type { TaskVariants } from './task-variants.ts';
import { tryOn } from './trial.ts';
import { lookAt, type Workshop } from './workshop.ts';

/** No file can have this name. */
const UNSAVED = 'the new template?';
const MOST_OTHER_SCREENS = 16;

export interface Proven {
  remedy: Remedy;
  repair: Repair;
}

export interface Case {
  site: Site;
  failed: PastFrame;
  failedStill: Still;
  variants: TaskVariants;
}

/** A remedy on trial. */
class Candidate {
  readonly trials: FrameTrial[] = [];
  /** The other nodes on whose screens it newly matches. */
  readonly strays: string[] = [];
  readonly #workshop: Workshop;

  constructor(
    readonly remedy: Remedy,
    private readonly site: Site,
    workshop: Workshop,
  ) {
    this.#workshop = withTemplate(workshop, remedy);
  }

  /** Undefined also where the format has no room for the remedy, as in a third level of "or". */
  async tryOn(frame: PastFrame, still: Still, task: Task): Promise<FrameTrial | undefined> {
    const { remedy, site } = this;
    const mended = mendRecognition(
      task.nodes.get(site.node)?.recognition,
      site.path,
      remedy,
      UNSAVED,
    );
    const recognition = recognitionSchema.safeParse(mended).data;
    const look = lookAt(still, remedy.screen ?? task.screen, this.#workshop);
    return recognition && tryOn(frame, recognition, look);
  }
}

/**
 * Tries remedies on the frame that failed, on those that passed, and on other steps' screens.
 * It keeps those that mend the miss, the best proven first.
 */
export async function prove(
  remedies: Remedy[],
  given: Case,
  workshop: Workshop,
): Promise<Proven[]> {
  const { site, failed, failedStill } = given;
  const candidates: Candidate[] = [];
  for (const remedy of remedies) {
    const candidate = new Candidate(remedy, site, workshop);
    const trial = await candidate.tryOn(failed, failedStill, site.loaded.task);
    if (!trial?.hit) continue;
    candidate.trials.push(trial);
    candidates.push(candidate);
  }
  if (candidates.length === 0) return [];

  await tryWhereItPassed(candidates, given);
  await tryOnOtherScreens(candidates, given, workshop);
  candidates.sort((a, b) => riskOf(a) - riskOf(b));
  return candidates.map((each) => ({ remedy: each.remedy, repair: repairOf(each) }));
}

/** A frame at a time, as a dozen of them take a few hundred megabytes. */
async function tryWhereItPassed(candidates: Candidate[], { site, variants }: Case): Promise<void> {
  for (const frame of variants.past.passed(site.node)) {
    const [still, { task }] = await Promise.all([loadStill(frame), variants.given(frame.params)]);
    for (const candidate of candidates) {
      const trial = still && (await candidate.tryOn(frame, still, task));
      if (trial) candidate.trials.push(trial);
    }
  }
}

/** On the newest frame of each other node, unless the anchor was at home there already. */
async function tryOnOtherScreens(
  candidates: Candidate[],
  { site, failedStill, variants: { past } }: Case,
  workshop: Workshop,
): Promise<void> {
  const { task } = site.loaded;
  const { recognition: unmended } = nodeNamed(task, site.node);
  const others = past.nodes.filter((name) => name !== site.node);
  const frames = others.flatMap((name) => past.passed(name).slice(0, 1));
  for (const frame of frames.slice(0, MOST_OTHER_SCREENS)) {
    const still = await loadStill(frame);
    if (!still || isSameScreen(still.frame, failedStill.frame)) continue;
    if ((await lookAt(still, task.screen, workshop).recognize(unmended)).hit) continue;
    for (const candidate of candidates) {
      if ((await candidate.tryOn(frame, still, task))?.hit) candidate.strays.push(frame.node);
    }
  }
}

function withTemplate(workshop: Workshop, { template: crop, kind }: Remedy): Workshop {
  if (!crop) return workshop;
  const { assets } = workshop;
  const template: TemplateLookup = async (name) =>
    name === UNSAVED ? { name: 'new', key: kind, picture: crop.picture } : assets.template(name);
  return { ...workshop, assets: { ...assets, template } };
}

/** A tap in the wrong place is worse than a miss. */
function riskOf({ trials, strays }: Candidate): number {
  const share = (isBad: (trial: FrameTrial) => unknown): number =>
    trials.filter(isBad).length / trials.length;
  const mayMislead = strays.length > 0 || trials.some(({ matches }) => matches);
  return (
    Number(mayMislead) * 4 +
    share(({ hit }) => !hit) * 2 +
    share(({ thin }) => thin !== undefined) / 100
  );
}

function repairOf({ remedy: { kind, summary, doubts = [] }, trials, strays }: Candidate): Repair {
  const proof =
    trials.length > 1
      ? `Hits ${tallyOf(trials)}, and the one that failed.`
      : 'Hits the frame that failed. No past run has one that passed.';
  const twice = trials.find(({ matches }) => matches);
  const thin = trials.find((trial) => trial.thin !== undefined);
  const found = [
    twice && `It matches in ${twice.matches} places on one frame, so a run may take the wrong one.`,
    strays.length > 0 && `It would also match on the screens of: ${someOf(strays)}.`,
    thin && `It scores only ${thin.score.toFixed(2)} on one frame, and needs ${thin.thin}.`,
  ];
  return {
    kind,
    summary,
    proof,
    doubts: [...doubts, ...found.filter((each) => typeof each === 'string')],
    trials,
  };
}
