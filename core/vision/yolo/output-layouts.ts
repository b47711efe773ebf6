import type { Box } from '../../model/geometry.ts';
import type { Output } from '../onnx/session.ts';
import { type Detector, notADetector } from './detector.ts';

/** In the pixels of the model's input. */
export interface Candidate {
  bbox: Box;
  classId: number;
  score: number;
}

type Model = Pick<Detector, 'path' | 'classCount' | 'isEndToEnd'>;

const BOX_FIELDS = 4;
/** A score may pass 1 by a rounding error. By more than that, it is no probability. */
const HIGHEST_SCORE = 1.01;

/** The rows of a model's output that score at least `floor`, in any of Ultralytics' layouts. */
export function candidatesIn({ data, dims }: Output, model: Model, floor: number): Candidate[] {
  const { classCount, isEndToEnd, path } = model;
  const [, first = 0, second = 0] = dims;
  // The class count tells the axes apart where it can. Otherwise the longer one counts the rows.
  const plain = BOX_FIELDS + classCount;
  const fieldsFirst = !isEndToEnd && (first === plain || (second !== plain && first <= second));
  const [rows, fields] = fieldsFirst ? [second, first] : [first, second];
  if (dims.length !== 3 || fields < (isEndToEnd ? 6 : Math.max(plain, BOX_FIELDS + 1))) {
    throw notADetector(path, `it gives [${dims.join(', ')}], not boxes with class scores`);
  }
  const [rowStep, fieldStep] = fieldsFirst ? [1, rows] : [fields, 1];
  // YOLOv5 has an objectness before the classes. Masks and keypoints come after them.
  const hasObjectness = !fieldsFirst && classCount > 0 && fields === plain + 1;
  const firstClass = BOX_FIELDS + Number(hasObjectness);
  const classes = isEndToEnd ? 1 : classCount || fields - BOX_FIELDS;

  const scores = new Float32Array(rows);
  const ids = new Int32Array(rows);
  for (let id = 0; id < classes; id++) {
    const start = (isEndToEnd ? BOX_FIELDS : firstClass + id) * fieldStep;
    for (let row = 0; row < rows; row++) {
      const score = data[start + row * rowStep] ?? 0;
      if (!(score > (scores[row] ?? 0))) continue;
      scores[row] = score;
      ids[row] = id;
    }
  }

  const candidates: Candidate[] = [];
  for (let row = 0; row < rows; row++) {
    if ((scores[row] ?? 0) < floor) continue;
    const field = (index: number): number => data[row * rowStep + index * fieldStep] ?? 0;
    const score = (scores[row] ?? 0) * (hasObjectness && !isEndToEnd ? field(BOX_FIELDS) : 1);
    if (score > HIGHEST_SCORE) throw notADetector(path, 'its scores are not between 0 and 1');
    if (score < floor) continue;
    const [a, b, c, d] = [field(0), field(1), field(2), field(3)];
    const bbox: Box = isEndToEnd ? [a, b, c, d] : [a - c / 2, b - d / 2, a + c / 2, b + d / 2];
    candidates.push({ bbox, score, classId: isEndToEnd ? Math.round(field(5)) : (ids[row] ?? 0) });
  }
  return candidates;
}
