import {
  areaOf,
  type Box,
  boxOf,
  grow,
  intersect,
  scaleBetween,
  scaleBox,
  sizeOf,
} from '../../model/geometry.ts';
import { inOrder } from '../../model/instances.ts';
import { toModelInput } from '../kernels/model-input.ts';
import { halved, type Surface } from '../kernels/surface.ts';
import type { Network } from '../onnx/session.ts';
import { findPatches, type Patch } from '../patches.ts';
import { loadPpNetwork, PP_INPUT, roundUp } from './pp-models.ts';

/** The detector's time grows with the area, and it finds a phone's text well at 720p. */
const MAX_PIXELS = 1280 * 736;
const SIZE_STEP = 32;
const TEXT_PROBABILITY = 0.3;
const MIN_BOX_PROBABILITY = 0.5;
const MIN_SIDE = 3;
/** The detector marks only the core of a line. This is how far its training shrank the lines. */
const UNCLIP_RATIO = 1.6;

/** PP-OCRv4's detector. It finds lines of text in any script. */
export class LineDetector {
  private constructor(private readonly network: Network) {}

  static async load(): Promise<LineDetector> {
    return new LineDetector(await loadPpNetwork('det'));
  }

  /** In reading order. */
  async detect(image: Surface): Promise<Box[]> {
    const factor = Math.min(1, Math.sqrt(MAX_PIXELS / (image.width * image.height)));
    const [width, height] = [image.width, image.height].map((side) => Math.round(side * factor));
    const size = { width: width || 1, height: height || 1 };
    const padded = {
      width: roundUp(size.width, SIZE_STEP),
      height: roundUp(size.height, SIZE_STEP),
    };
    // A bilinear resize skips pixels once it more than halves.
    const source = factor < 0.4 ? halved(image) : image;
    const { data } = await this.network.run(
      toModelInput(source, boxOf(size), padded, PP_INPUT),
      padded,
    );

    const lines = findPatches(data, padded, TEXT_PROBABILITY)
      .flatMap(lineAround)
      .map((box) => ({ bbox: intersect(scaleBox(box, scaleBetween(size, image)), boxOf(image)) }))
      .filter(({ bbox }) => areaOf(bbox) > 0);
    return inOrder(lines, 'vertical').map(({ bbox }) => bbox);
  }
}

function lineAround({ box, mean }: Patch): Box[] {
  const { width, height } = sizeOf(box);
  if (Math.min(width, height) < MIN_SIDE || mean < MIN_BOX_PROBABILITY) return [];
  return [grow(box, (width * height * UNCLIP_RATIO) / (2 * (width + height)))];
}
