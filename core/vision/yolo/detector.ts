import { PlayproofError } from '../../base/errors.ts';
import type { Size } from '../../model/geometry.ts';

/** What an ONNX file says about itself. */
export interface ModelFacts {
  /** Absent where the model takes any size. */
  input?: Size;
  /** By class id. Empty where the file names none. */
  names: Record<number, string>;
  /** Whether its output is finished boxes, which need no suppression. */
  isEndToEnd: boolean;
}

/** A model file, with the project's settings for it. */
export interface Detector extends ModelFacts {
  name: string;
  path: string;
  /** Changes whenever the file does. */
  key: string;
  input: Size;
  /** By the file, or else by the project. 0 where neither says. */
  classCount: number;
  conf: number;
  iou: number;
  providers: string[];
}

export function notADetector(path: string, why: string): PlayproofError {
  const remedy = 'Export a detection model from Ultralytics with format=onnx.';
  return new PlayproofError('invalid-file', `${path} is no YOLO detector: ${why}. ${remedy}`);
}

export function labelOf({ names }: Pick<Detector, 'names'>, id: number): string {
  return names[id] ?? `class_${id}`;
}

/** Why a detector can never find `label`. */
export function labelFault({ name, names }: Detector, label: string): string | undefined {
  const known = Object.values(names);
  const isKnown = known.length > 0 ? known.includes(label) : /^class_\d+$/.test(label);
  if (isKnown) return undefined;
  const classes = known.length > 0 ? known.slice(0, 20).join(', ') : 'class_0, class_1 and so on';
  return `The model "${name}" has no class "${label}". Its classes are ${classes}.`;
}
