import { PlayproofError } from '../base/errors.ts';
import type { Mark } from '../model/finding.ts';
import { boxOf, encloses, formatBox, scaleBox, screenScale } from '../model/geometry.ts';
import type { Hit, Miss } from '../model/sighting.ts';
import { describeRecognition, leavesOf, usesRoi } from '../model/task/recognition.ts';
import type { TaskNode } from '../model/task/task.ts';
import type { Frame } from '../vision/frame.ts';
import type { Look } from './look.ts';
import { marksOfHit, marksOfMiss } from './marks.ts';
import type { RunContext } from './run-context.ts';

export interface Explanation {
  text: string;
  frame: Frame;
  marks: Mark[];
  /** Whether it names the cause, rather than only what was seen instead. */
  isDiagnosis: boolean;
  /** Whether no candidate could have hit on any screen. */
  isFutile: boolean;
}

/** Says, for each candidate, what was wanted, what was seen instead and what to try. */
export async function explainTimeout(
  context: RunContext,
  look: Look,
  misses: Map<TaskNode, Miss>,
  timeoutMs: number,
): Promise<Explanation> {
  await assertVisible(context, [...misses.keys()]);
  const frame = await look.frame();
  const sentences: string[] = [];
  const marks: Mark[] = [];
  let isDiagnosis = false;
  for (const [node, miss] of misses) {
    const strayed = await findOutsideRoi(context, node, look);
    isDiagnosis ||= strayed !== undefined;
    sentences.push(
      `'${node.name}' did not show in ${timeoutMs} ms: ${strayed?.reason ?? miss.reason}.`,
    );
    marks.push(...marksOfMiss(node, miss, screenScale(context.task.screen, frame.size)));
    if (strayed) marks.push(...marksOfHit(strayed.hit));
  }
  const isFutile = [...misses.values()].every((miss) => miss.futile);
  return { text: sentences.join(' '), frame, marks, isDiagnosis, isFutile };
}

async function assertVisible({ phone, signal }: RunContext, nodes: TaskNode[]): Promise<void> {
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

/** The only time that a recogniser looks beyond its ROI. What it finds there is never acted on. */
async function findOutsideRoi(
  { task }: RunContext,
  node: TaskNode,
  look: Look,
): Promise<{ hit: Hit; reason: string } | undefined> {
  const { size } = await look.frame();
  for (const leaf of leavesOf(node.recognition)) {
    if (!leaf.roi || !usesRoi(leaf) || leaf.inverse || (await look.recognize(leaf)).hit) continue;
    const roi = scaleBox(leaf.roi, screenScale(task.screen, size));
    const { hit } = await look.recognize({ ...leaf, roi: undefined });
    if (!hit?.bbox || encloses(roi, hit.bbox)) continue;

    const offScreen = encloses(boxOf(size), roi)
      ? ''
      : ` on this ${size.width}×${size.height} screen`;
    const reason =
      `${describeRecognition(leaf)} matches outside its ROI ${formatBox(roi)}, ` +
      `at ${formatBox(hit.bbox)}${offScreen} (score ${hit.score.toFixed(2)}). ` +
      'If it was meant to move, move the ROI';
    return { hit, reason };
  }
  return undefined;
}
