import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { installedPath } from '../core/base/installation.ts';
import { entryOf } from '../core/base/maps.ts';
import { unstoppable } from '../core/base/waiting.ts';
import { Workspace } from '../core/commands/workspace.ts';
import { boxOf, centerOf, distance, type Point, UNSCALED } from '../core/model/geometry.ts';
import { anchorSchema } from '../core/model/task/recognition.ts';
import { sightText } from '../core/model/text-sighting.ts';
import { type Frame, stillFrame } from '../core/vision/frame.ts';
import { readImage } from '../core/vision/image-file.ts';
import { type PixelLeaf, Vision } from '../core/vision/recognizer.ts';
import { hasCorpus } from '../testing/corpus.ts';
import { hold, type Outcome } from './peers/contest.ts';
import { type PeerAnswer, startPeers, THREADS } from './peers/peers.ts';
import { battleScreens, type Case, corpusCases, cutCases, laterFrame } from './peers/workloads.ts';
import { median } from './support/figures.ts';

// Playproof's recognisers beside other tools', on the same images. Times leave out loading.

type Play = (each: Case) => Promise<Outcome>;

const SAME_BOX_PX = 1;
const signal = unstoppable();
const folder = mkdtempSync(join(tmpdir(), 'playproof-bench-'));
const workspace = await Workspace.open({ project: installedPath(), out: folder });
const peers = startPeers(folder);
const frames = new Map<string, Promise<Frame>>();
const pages = new Map<string, Promise<PeerAnswer>>();

function frameOf(file: string): Promise<Frame> {
  return entryOf(frames, file, () => readImage(file).then(stillFrame));
}

function isRight({ places, within }: Case, center: Point | null | undefined): boolean {
  return center ? places.some((place) => distance(place, center) <= within) : places.length === 0;
}

/** With a recogniser that has seen nothing, or only the case's `earlier` screen. */
function playproof(recognitionOf: (each: Case) => object, earlier?: Map<string, string>): Play {
  return async (each) => {
    const leaf = anchorSchema.parse(recognitionOf(each)) as PixelLeaf;
    const vision = new Vision(workspace.workers, workspace.assets);
    const look = { frame: await frameOf(each.screen), scale: UNSCALED, signal };
    const before = earlier?.get(each.screen);
    if (before) await vision.recognize(leaf, { ...look, frame: await frameOf(before) });
    const startedAt = performance.now();
    const { hit } = await vision.recognize(leaf, look);
    return { ms: performance.now() - startedAt, isRight: isRight(each, hit?.center) };
  };
}

function imagePeer(job: string, fields: object = {}): Play {
  return async (each) => {
    const { screen, wanted: template, threshold } = each;
    const { ms, results } = await peers.ask(job, { screen, template, threshold, ...fields });
    return { ms, isRight: isRight(each, results[0] && centerOf(results[0].bbox)) };
  };
}

/** These read a whole screen whatever is sought, so each screen is timed for all its texts at once. */
function textPeer(job: string): Play {
  return async (each) => {
    const { screen, wanted: expected } = each;
    const { ms, results } = await entryOf(pages, job + screen, async () => {
      const ask = (): Promise<PeerAnswer> => peers.ask(job, { screen });
      const answers = [await ask(), await ask(), await ask()] as const;
      return { ...answers[0], ms: median(answers.map((answer) => answer.ms)) };
    });
    const { hit } = sightText('ocr', { expected, threshold: 0.65 }, results);
    return { ms, isRight: isRight(each, hit?.center) };
  };
}

const asTemplate = ({ wanted, threshold }: Case): object => ({
  type: 'template',
  template: wanted,
  threshold,
});
const asText = ({ wanted }: Case): object => ({ type: 'ocr', expected: wanted });
const templatePlayers = { Playproof: playproof(asTemplate), OpenCV: imagePeer('opencv_template') };
const textPeers = { MaaFramework: textPeer('maa_ocr'), RapidOCR: textPeer('rapidocr_ocr') };

async function templates(): Promise<boolean> {
  const isMet = await hold({
    title: 'Template of 24 px or more, hits and misses',
    cases: [...corpusCases('template'), ...(await cutCases(folder, [24, 48]))],
    players: { ...templatePlayers, MaaFramework: imagePeer('maa_template') },
    target: 10,
  });
  await hold({
    title: 'Template of 12 to 23 px',
    cases: await cutCases(folder, [12, 23]),
    players: templatePlayers,
  });
  await hold({
    title: 'Masked template of 32 to 96 px',
    cases: await cutCases(folder, [32, 96], true),
    players: { ...templatePlayers, OpenCV: imagePeer('opencv_template', { masked: true }) },
  });
  return isMet;
}

async function texts(): Promise<boolean> {
  const cases = corpusCases('ocr');
  const players = { Playproof: playproof(asText), ...textPeers };
  const earlier = new Map<string, string>();
  const again: Case[] = [];
  for (const screen of new Set(cases.map((each) => each.screen))) {
    const later = await laterFrame(folder, screen);
    earlier.set(later, screen);
    const present = cases.filter((each) => each.screen === screen && each.places.length > 0);
    again.push(...present.map((each) => ({ ...each, screen: later })));
  }
  const absent = cases.filter(({ places }) => places.length === 0);

  const isQuick = await hold({
    title: 'Text, present or absent, nothing cached',
    cases,
    players,
    target: 2,
  });
  await hold({ title: 'Of those, the absent texts', cases: absent, players });
  const isQuickAgain = await hold({
    title: 'The same text on a later frame, where every pixel has changed',
    cases: again,
    players: { ...players, Playproof: playproof(asText, earlier) },
    target: 20,
  });
  return isQuick && isQuickAgain;
}

function features(): Promise<boolean> {
  const Playproof = playproof(({ wanted }) => ({ type: 'feature', template: wanted }));
  const players = { Playproof, OpenCV: imagePeer('opencv_feature') };
  return hold({ title: 'ORB', cases: corpusCases('feature'), players });
}

/** Right means the same labels, and boxes within a pixel, as the other has. */
async function objects(): Promise<boolean> {
  const { workers, assets } = workspace;
  const detector = await assets.detector((await assets.models.names())[0]);
  const { path: model, conf, iou } = detector;
  const boxes = new Map<string, PeerAnswer['results']>();
  const judged = (screen: string, { ms, results }: PeerAnswer): Outcome => {
    const first = entryOf(boxes, screen, () => results);
    const hasTwin = ({ text, bbox }: PeerAnswer['results'][number]): boolean =>
      first.some(
        (other) =>
          other.text === text &&
          other.bbox.every((side, at) => Math.abs(side - (bbox[at] ?? 0)) <= SAME_BOX_PX),
      );
    return {
      ms,
      isRight: results.length > 0 && results.length === first.length && results.every(hasTwin),
    };
  };

  const Playproof = async (screen: string): Promise<Outcome> => {
    const { picture } = await frameOf(screen);
    const cutout = { picture, window: boxOf(picture) };
    const startedAt = performance.now();
    const found = await workers.models.run('detect', { cutout, detector, conf }, signal);
    const results = found.map(({ label, bbox }) => ({ text: label, bbox }));
    return judged(screen, { ms: performance.now() - startedAt, results });
  };
  const Ultralytics = async (screen: string): Promise<Outcome> =>
    judged(screen, await peers.ask('ultralytics_yolo', { screen, model, conf, iou }));
  const title = "YOLO on the demo's battle. Right is: boxes within a pixel of Playproof's";
  return hold({
    title,
    cases: battleScreens(folder),
    players: { Playproof, Ultralytics },
    target: 1,
  });
}

console.log(
  `${THREADS} threads each. Means of each case's median. Peers: ${peers.versions || 'none'}`,
);
const contests = hasCorpus ? [templates, texts, features, objects] : [objects];
const chosen = process.env.PLAYPROOF_BENCH_ONLY?.split(',');
for (const contest of contests.filter(({ name }) => chosen?.includes(name) ?? true)) {
  if (!(await contest())) process.exitCode = 1;
}
peers.close();
await workspace.close();
rmSync(folder, { recursive: true, force: true });
