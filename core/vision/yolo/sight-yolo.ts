import { futile, missed, type Sighting, sighted } from '../../model/sighting.ts';
import { describeSought, type LeafOf } from '../../model/task/recognition.ts';
import type { Search } from '../search.ts';
import type { Detection } from './detect.ts';
import { type Detector, labelFault } from './detector.ts';

/** Detections down to this score are kept, to explain a miss. */
const WORTH_NAMING = 0.05;

export async function sightYolo(leaf: LeafOf<'yolo'>, search: Search): Promise<Sighting> {
  const detector = await search.assets.detector(leaf.model);
  const fault = leaf.label === undefined ? undefined : labelFault(detector, leaf.label);
  if (fault) return futile(fault.replace(/\.$/, ''));

  const needed = leaf.conf ?? detector.conf;
  const detections = await detectAll(detector, Math.min(needed, WORTH_NAMING), search);
  const seen = detections.map(({ label, score, bbox }) => ({ text: label, score, bbox }));
  const wanted = seen.filter(({ text }) => leaf.label === undefined || text === leaf.label);
  const instances = wanted.filter(({ score }) => score >= needed);
  if (instances.length > 0) return sighted('yolo', instances, search.choice(leaf));

  const subject = `${describeSought(leaf)} not found`;
  const [best] = wanted;
  if (best)
    return missed(`${subject}: the best scores ${best.score.toFixed(2)}, needs ${needed}`, best);
  const others = new Set(
    seen.filter(({ score }) => score >= needed).map(({ text }) => `"${text}"`),
  );
  const instead = others.size > 0 ? `only ${[...others].join(', ')}` : 'nothing';
  return missed(`${subject}: the model sees ${instead}`);
}

/** Every class from one pass, best first, in device pixels. */
export async function detectAll(
  detector: Detector,
  conf: number,
  { region, cache, workers, signal }: Search,
): Promise<Detection[]> {
  const { cutout } = region;
  const detections = await cache.answer(
    ['yolo', detector.key, detector.name, conf, region.box],
    cutout,
    () => workers.models.run('detect', { cutout, detector, conf }, signal),
  );
  return detections.map((each) => ({ ...each, bbox: region.toDevice(each.bbox) }));
}
