import { readFile } from 'node:fs/promises';
import { hasCode, messageOf } from '../../base/errors.ts';
import {
  areaOf,
  type Box,
  boxOf,
  intersect,
  moveBox,
  overlap,
  type Size,
} from '../../model/geometry.ts';
import { withScratch } from '../kernels/kernels.ts';
import { type InputFormat, toModelInput } from '../kernels/model-input.ts';
import { surfaceOf } from '../kernels/surface.ts';
import { Network } from '../onnx/session.ts';
import type { Cutout } from '../picture.ts';
import { type Detector, labelOf, notADetector } from './detector.ts';
import { type Candidate, candidatesIn } from './output-layouts.ts';

export interface DetectQuery {
  cutout: Cutout;
  detector: Detector;
  /** The least score. */
  conf: number;
}

export interface Detection {
  label: string;
  class_id: number;
  score: number;
  /** Relative to the cutout's window, and not rounded. */
  bbox: Box;
}

const YOLO_INPUT: InputFormat = { order: 'rgb', gain: 1 / 255, bias: 0, padding: 114 / 255 };
const MOST_CANDIDATES = 3000;
const MOST_DETECTIONS = 300;

interface Loaded {
  key: string;
  network: Network;
  warning?: string;
}

const loaded = new Map<string, Loaded>();

export async function loadYolo(detector: Detector): Promise<Loaded> {
  const { path, key } = detector;
  const known = loaded.get(path);
  if (known?.key === key) return known;
  loaded.delete(path);
  await known?.network.release();
  const model = await loadOnBestProvider(await readFile(path), detector, detector.providers);
  loaded.set(path, model);
  return model;
}

/** Only trying tells whether a provider has its hardware and its driver. */
async function loadOnBestProvider(
  bytes: Buffer,
  detector: Detector,
  providers: string[],
): Promise<Loaded> {
  try {
    return { key: detector.key, network: await Network.load(bytes, { providers, spins: true }) };
  } catch (error) {
    const [failed, ...rest] = providers;
    if (rest.length === 0) throw refusal(detector.path, error);
    const warning = `The provider "${failed}" is not available, so the model "${detector.name}" runs without it.`;
    return { ...(await loadOnBestProvider(bytes, detector, rest)), warning };
  }
}

/** Best first. */
export async function detect({ cutout, detector, conf }: DetectQuery): Promise<Detection[]> {
  const { network } = await loadYolo(detector);
  return withScratch(async () => {
    const image = surfaceOf(cutout);
    const { place, gain } = letterbox(image, detector.input);
    const input = toModelInput(image, place, detector.input, YOLO_INPUT);
    const output = await network
      .run(input, detector.input)
      .catch((error: unknown) => Promise.reject(refusal(detector.path, error)));

    const candidates = candidatesIn(output, detector, conf).sort((a, b) => b.score - a.score);
    const kept = detector.isEndToEnd ? candidates : suppress(candidates, detector.iou);
    return kept.flatMap(({ bbox: inInput, classId, score }) => {
      const [x1, y1, x2, y2] = moveBox(inInput, -place[0], -place[1]);
      const bbox = intersect([x1 / gain, y1 / gain, x2 / gain, y2 / gain], boxOf(image));
      const label = labelOf(detector, classId);
      return areaOf(bbox) > 0 ? { label, class_id: classId, score, bbox } : [];
    });
  });
}

/** Where an image goes in the model's input: as large as fits, and centred. */
function letterbox(image: Size, input: Size): { place: Box; gain: number } {
  const gain = Math.min(input.width / image.width, input.height / image.height);
  const side = (length: number): number => Math.max(1, Math.round(length * gain));
  const size = { width: side(image.width), height: side(image.height) };
  const [left, top] = [(input.width - size.width) >> 1, (input.height - size.height) >> 1];
  return { place: moveBox(boxOf(size), left, top), gain };
}

/** Greedy non-maximum suppression, within each class. */
function suppress(candidates: Candidate[], iou: number): Candidate[] {
  const kept: Candidate[] = [];
  for (const candidate of candidates.slice(0, MOST_CANDIDATES)) {
    const hides = ({ classId, bbox }: Candidate): boolean =>
      classId === candidate.classId && overlap(bbox, candidate.bbox) > iou;
    if (!kept.some(hides) && kept.push(candidate) === MOST_DETECTIONS) break;
  }
  return kept;
}

function refusal(path: string, error: unknown): unknown {
  if (hasCode(error, 'invalid-file')) return error;
  return notADetector(path, `it cannot be run (${messageOf(error).split('\n')[0]?.slice(0, 200)})`);
}
