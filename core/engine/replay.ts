import {
  type Box,
  boxOf,
  distance,
  encloses,
  contains,
  formatBox,
  grow,
  intersect,
  type Size,
  sizeOf,
} from '../model/geometry.ts';
import type { Mark } from '../model/finding.ts';
import { choosesAmongInstances } from '../model/instances.ts';
import type { Remembered } from '../model/replay-cache.ts';
import { conceal } from '../model/secrets.ts';
import type { Hit, Sighting } from '../model/sighting.ts';
import type { LeafOf, Recognition } from '../model/task/recognition.ts';
import type { TaskNode } from '../model/task/task.ts';
import { normalizeText } from '../model/text-match.ts';
import type { Frame } from '../vision/frame.ts';
import type { RunContext } from './run-context.ts';

// A text without a ROI is first sought where it was last time. Where it has moved, that is told.

type TextLeaf = LeafOf<'ocr'>;

const LEAST_MARGIN = 30;

export function isReplayable(recognition: Recognition): recognition is TextLeaf {
  if (recognition.type !== 'ocr' || recognition.roi) return false;
  return !recognition.inverse && !choosesAmongInstances(recognition);
}

/** @param read Looks for the leaf in a box of device pixels, or else in the whole frame. */
export async function sightFromMemory(
  leaf: TextLeaf,
  last: Remembered | undefined,
  screen: Size,
  read: (box?: Box) => Promise<Sighting>,
): Promise<Sighting> {
  if (!last || !stillApplies(last, leaf, screen)) return read();
  const nearby = surroundingsOf(last, screen);
  const quick = await read(nearby);
  if (quick.hit && isSameText(quick.hit, leaf, last) && isWhole(quick.hit, nearby, screen)) {
    return { ...quick, hit: { ...quick.hit, cache: 'hit' } };
  }

  const full = await read();
  if (!full.hit?.center || contains(nearby, full.hit.center)) return full;
  const drift_px = Math.round(distance(last.center, full.hit.center) * 10) / 10;
  return { ...full, hit: { ...full.hit, cache: 'drift', prev_center: last.center, drift_px } };
}

/** Once a node is entered, so that a text caught sliding in is neither remembered nor a drift. */
export function rememberEntry(context: RunContext, node: TaskNode, hit: Hit, frame: Frame): void {
  const { replay, clock, task } = context;
  if (!replay) return;
  const holdsSecret = (text: string): boolean => conceal(text, task.secrets ?? []) !== text;
  for (const found of replayableHits(node.recognition, hit, node.name)) {
    const { bbox, center, text } = found.hit;
    if (!bbox || !center || [text, found.leaf.expected].some(holdsSecret)) continue;
    reportDrift(context, found.hit, replay.get(found.key), frame);
    replay.set(found.key, {
      bbox,
      center,
      text,
      screen: [frame.size.width, frame.size.height],
      ts: Math.round(clock.date().getTime() / 1000),
      expected: found.leaf.expected,
    });
  }
}

function reportDrift(
  { journal, config }: RunContext,
  { text, bbox, center, prev_center, drift_px }: Hit,
  last: Remembered | undefined,
  frame: Frame,
): void {
  if (drift_px === undefined || !last || !bbox || !center || journal.node === null) return;
  journal.emit({ event: 'anchor_drifted', node: journal.node, drift_px });
  if (drift_px < config.engine.drift_tolerance_px) return;

  const message =
    `"${text}" has moved ${Math.round(drift_px)} px since it was last seen, ` +
    `from ${formatBox(last.center)} to ${formatBox(center)}. Check that it was meant to.`;
  const marks: Mark[] = [
    { kind: 'before', box: last.bbox, label: 'Was here' },
    { kind: 'found', box: bbox, label: text },
  ];
  const extra = { prev_center, new_center: center, drift_px };
  journal.finding({ type: 'anchor_drift', severity: 'warning', message, extra, marks }, frame);
}

function replayableHits(
  recognition: Recognition,
  hit: Hit | undefined,
  key: string,
): { leaf: TextLeaf; hit: Hit; key: string }[] {
  if (!hit) return [];
  if (recognition.type === 'and') {
    return recognition.all_of.flatMap((member, index) =>
      replayableHits(member, hit.sub_hits?.[index], `${key}#${index}`),
    );
  }
  if (recognition.type === 'or') {
    const index = hit.sub_index ?? 0;
    const member = recognition.any_of[index];
    return member ? replayableHits(member, hit.sub_hits?.[0], `${key}#${index}`) : [];
  }
  return isReplayable(recognition) ? [{ leaf: recognition, hit, key }] : [];
}

function stillApplies(
  { screen, expected, center }: Remembered,
  leaf: TextLeaf,
  now: Size,
): boolean {
  const isSameQuestion = expected === undefined || expected === leaf.expected;
  const isSameScreen = screen[0] === now.width && screen[1] === now.height;
  return isSameQuestion && isSameScreen && contains(boxOf(now), center);
}

function surroundingsOf({ bbox }: Remembered, screen: Size): Box {
  const { width, height } = sizeOf(bbox);
  const margin = (side: number): number => Math.max(LEAST_MARGIN, Math.round(side / 2));
  return intersect(grow(bbox, margin(width), margin(height)), boxOf(screen));
}

/** A text that is merely similar counts only where it is the one that won last time. */
function isSameText({ text }: Hit, leaf: TextLeaf, last: Remembered): boolean {
  return [leaf.expected, last.text].map(normalizeText).includes(normalizeText(text));
}

/** Text at the edge may be the end of a longer line. */
function isWhole({ bbox }: Hit, area: Box, screen: Size): boolean {
  return bbox !== undefined && encloses(area, intersect(grow(bbox, 2), boxOf(screen)));
}
