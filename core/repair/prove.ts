import { type FrameTrial, type Repair, tallyOf } from '../model/repair.ts';
import { someOf } from '../model/suggest.ts';
import { type Recognition, recognitionSchema } from '../model/task/recognition.ts';
import type { Task } from '../model/task/task.ts';
import { isSameScreen } from '../vision/frame.ts';
import type { TemplateLookup } from '../vision/template/template-image.ts';
import { mendRecognition, type Site } from './mend.ts';
import { loadStill, type PastFrame, type PastFrames, type Still } from './past-frames.ts';
import type { Remedy } from './remedies.ts';
import { tryOn } from './trial.ts';
import { lookAt, type TaskVariants, type Workshop } from './workshop.ts';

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
  past: PastFrames;
  variants: TaskVariants;
}

interface Candidate {
  remedy: Remedy;
  workshop: Workshop;
  trials: FrameTrial[];
  /** The other nodes on whose screens it newly matches. */
  strays: string[];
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
  const { site, failed, failedStill, past, variants } = given;
  const mended = ({ remedy }: Candidate, { nodes }: Task): Recognition | undefined =>
    recognitionSchema.safeParse(
      mendRecognition(nodes.get(site.node)?.recognition, site.path, remedy, UNSAVED),
    ).data;
  const attempt = async (
    candidate: Candidate,
    frame: PastFrame,
    still: Still,
    task: Task,
  ): Promise<FrameTrial | undefined> => {
    const recognition = mended(candidate, task);
    const look = lookAt(still, candidate.remedy.screen ?? task.screen, candidate.workshop);
    return recognition && tryOn(frame, recognition, look);
  };

  const candidates: Candidate[] = [];
  for (const remedy of remedies) {
    const candidate: Candidate = {
      remedy,
      workshop: withTemplate(workshop, remedy),
      trials: [],
      strays: [],
    };
    const trial = await attempt(candidate, failed, failedStill, site.loaded.task);
    if (trial?.hit) candidates.push({ ...candidate, trials: [trial] });
  }
  if (candidates.length === 0) return [];

  // A frame at a time, as a dozen of them take a few hundred megabytes.
  for (const frame of past.passed(site.node)) {
    const [still, { task }] = await Promise.all([loadStill(frame), variants.given(frame.params)]);
    for (const candidate of candidates) {
      const trial = still && (await attempt(candidate, frame, still, task));
      if (trial) candidate.trials.push(trial);
    }
  }

  const { task } = site.loaded;
  const unmended = task.nodes.get(site.node)?.recognition;
  for (const frame of otherScreens(past, site.node)) {
    const still = await loadStill(frame);
    if (!still || !unmended || isSameScreen(still.frame, failedStill.frame)) continue;
    if ((await lookAt(still, task.screen, workshop).recognize(unmended)).hit) continue;
    for (const candidate of candidates) {
      if ((await attempt(candidate, frame, still, task))?.hit) candidate.strays.push(frame.node);
    }
  }
  return candidates
    .sort((a, b) => riskOf(a) - riskOf(b))
    .map((each) => ({ remedy: each.remedy, repair: repairOf(each) }));
}

/** The newest frame of each other node. */
function otherScreens(past: PastFrames, node: string): PastFrame[] {
  const others = past.nodes.filter((name) => name !== node);
  return others.flatMap((name) => past.passed(name).slice(0, 1)).slice(0, MOST_OTHER_SCREENS);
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
