import { type Detector, labelOf } from '../vision/yolo/detector.ts';

/** A model's classes, each at the index of its id. */
export function classesOf(detector: Detector): string[] {
  const named = Object.keys(detector.names).length;
  const length = Math.max(named, detector.classCount);
  return Array.from({ length }, (_, id) => labelOf(detector, id));
}
