import { PlayproofError } from '../../base/errors.ts';
import type { Diagnosis } from '../../model/diagnosis.ts';
import type { Mark } from '../../model/finding.ts';
import { formatBox, grow, screenScale } from '../../model/geometry.ts';
import { type Miss, WORTH_SHOWING } from '../../model/sighting.ts';
import { leavesOf } from '../../model/task/recognition.ts';
import type { TaskNode } from '../../model/task/task.ts';
import { changeRatio, type Frame, isSameScreen } from '../../vision/frame.ts';
import type { Crew } from '../crew.ts';
import type { Look } from '../look.ts';
import { marksOfHit, marksOfMiss } from '../marks.ts';
import { type Clue, examine } from './examine.ts';

export interface Explanation {
  text: string;
  diagnoses: Diagnosis[];
  look: Look;
  frame: Frame;
  marks: Mark[];
  /** Whether something that was sought is known to be on the screen, though not where it should. */
  hasLocated: boolean;
  /** Whether no candidate could have hit on any screen. */
  isFutile: boolean;
  /** Whether none could be looked for, because the UI dump failed. */
  lacksDump: boolean;
}

/** Of the screen's shorter side: how far around a tap a button shows that it was pressed. */
const TAP_REACH = 0.04;
const UNCHANGED_RATIO = 0.02;
/** An idle screen's own animation covers less than this. */
const IDLE_MOTION_RATIO = 0.15;

/** Says, for each candidate, what was wanted, what was seen instead and what to try. */
export async function explainTimeout(
  crew: Crew,
  look: Look,
  misses: Map<TaskNode, Miss>,
  timeoutMs: number,
): Promise<Explanation> {
  await assertVisible(crew, [...misses.keys()]);
  const { screen } = crew.task;
  const frame = await look.frame();
  const otherApp = await otherAppInFront(crew);
  const { lastEntered } = crew.eyes;
  const isOwnDialog = lastEntered && isSameScreen(lastEntered, frame);
  const diagnoses: Diagnosis[] = [];
  const marks: Mark[] = [];
  let hasLocated = false;
  for (const [node, miss] of misses) {
    // It may have hit, and been gone before the tap.
    const seen =
      (await examine(node.recognition, look, { screen, isOwnDialog })) ?? plainClue(node, miss);
    const clue = outweigh(seen, miss, otherApp, () => unansweredTap(crew, frame, seen));
    diagnoses.push(
      diagnosisOf(node.name, clue, `'${node.name}' did not show in ${timeoutMs} ms: `),
    );
    marks.push(...marksOfMiss(node, miss, screenScale(screen, frame.size)));
    if (clue.strayed) marks.push(...marksOfHit(clue.strayed));
    hasLocated ||= clue.strayed !== undefined;
  }
  const text = diagnoses.map(({ message }) => message).join(' ');
  const isFutile = [...misses.values()].every((miss) => miss.futile);
  const lacksDump = crew.eyes.dumpFailure !== undefined && [...misses].every(needsDump);
  return { text, diagnoses, look, frame, marks, hasLocated, isFutile, lacksDump };
}

function needsDump([{ recognition }, miss]: [TaskNode, Miss]): boolean {
  return leavesOf(recognition).some(
    (leaf) => (leaf.type === 'ui_text' && miss.blind) || (leaf.type === 'row' && leaf.menu),
  );
}

export function diagnosisOf(node: string, clue: Clue, lead = ''): Diagnosis {
  const { cause, reason, nearest, part } = clue;
  const isText = !('template' in part) && nearest?.text !== undefined;
  const isTelling = nearest?.bbox && (isText || nearest.score >= WORTH_SHOWING);
  return {
    node,
    cause,
    message: `${lead}${reason}.`,
    ...(isTelling && { box: nearest.bbox, score: nearest.score }),
    ...(isText && { text: nearest.text }),
    ...('template' in part && { template: part.template }),
  };
}

function plainClue({ recognition }: TaskNode, { reason }: Miss): Clue {
  return { cause: 'absent', reason, part: recognition, path: [] };
}

/** On the wrong screen, a look-alike of the anchor would suggest a repair that does harm. */
function outweigh(
  clue: Clue,
  miss: Miss,
  otherApp: string | undefined,
  wedged: () => string | undefined,
): Clue {
  if (clue.cause === 'unusable' && miss.futile) return clue;
  const { part, path } = clue;
  const instead = (cause: Clue['cause'], why: string): Clue => ({
    cause,
    reason: `${miss.reason}. ${why}`,
    part,
    path,
  });
  if (otherApp !== undefined) return instead('other_app', otherApp);
  const why = wedged();
  return why === undefined ? clue : instead('wedged_input', why);
}

async function otherAppInFront({ phone, app, signal }: Crew): Promise<string | undefined> {
  const own = await app.packages;
  const inFront = own.length > 0 ? await phone.apps.foreground(signal) : null;
  if (inFront === null || own.includes(inFront)) return undefined;
  return `The app in front is ${inFront}, not ${app.current ?? own.join(' or ')}`;
}

/** The last tap, where it has changed neither its own button, nor the screen, nor what is sought. */
function unansweredTap({ eyes }: Crew, now: Frame, { nearest }: Clue): string | undefined {
  const { point, frame: before } = eyes.unansweredTap ?? {};
  if (!point || !before || changeRatio(before, now) >= IDLE_MOTION_RATIO) return undefined;
  const reach = Math.round(TAP_REACH * Math.min(now.size.width, now.size.height));
  const isCandidate = nearest?.text !== undefined || (nearest?.score ?? 0) >= WORTH_SHOWING;
  const places = [grow([...point, ...point], reach), isCandidate ? nearest?.bbox : undefined];
  if (places.some((box) => box && changeRatio(before, now, box) >= UNCHANGED_RATIO))
    return undefined;
  return (
    `The screen is as it was before the tap at ${formatBox(point)}: ` +
    'the app stopped consuming input, or that tap does nothing'
  );
}

async function assertVisible({ phone, signal }: Crew, nodes: TaskNode[]): Promise<void> {
  const leaves = nodes.flatMap((node) => leavesOf(node.recognition));
  if (
    leaves.some((leaf) => ['ui_text', 'text', 'row'].includes(leaf.type)) ||
    !(await phone.screen.isSecure(signal))
  )
    return;
  throw new PlayproofError(
    'device-failed',
    'The window in front forbids capture, so its picture is black. ' +
      'Recognise it with "ui_text", or test a build without FLAG_SECURE.',
  );
}
