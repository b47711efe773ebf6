import { readFile } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { createWorker, OEM, PSM, type Worker } from 'tesseract.js';
import { PlayproofError } from '../../base/errors.ts';
import { boxOf } from '../../model/geometry.ts';
import { type InputFormat, toModelInput } from '../kernels/model-input.ts';
import type { Surface } from '../kernels/surface.ts';
import { luma } from '../pixels.ts';
import type { LineReader, Reading } from './page.ts';

const LINE_HEIGHT = 56;
const MAX_LINE_WIDTH = 3200;
const NETWORK_PART = 17;
const MARGIN = 12;
const LEVELS: InputFormat = { order: 'rgb', gain: 1, bias: 0, padding: 0 };
/** A reading below this is tried again with the ink and the paper swapped. */
const SURE = 0.75;

/** Tesseract, for other scripts. It finds little on a game's screen, so it is given single lines. */
export class TesseractReader implements LineReader {
  private constructor(private readonly worker: Worker) {}

  /** @param file A `.traineddata` file, gzipped or not. */
  static async load(file: string): Promise<TesseractReader> {
    await assertLanguageData(file);
    const [language = ''] = basename(file).split('.');
    const options = { langPath: dirname(file), gzip: file.endsWith('.gz'), cacheMethod: 'none' };
    const worker = await createWorker(language, OEM.LSTM_ONLY, options);
    await worker.setParameters({
      tessedit_pageseg_mode: PSM.SINGLE_LINE,
      user_defined_dpi: '300',
      // A path in Tesseract's own virtual file system, so it also holds on Windows.
      debug_file: '/dev/null',
    });
    return new TesseractReader(worker);
  }

  async read(line: Surface): Promise<Reading> {
    const { levels, width } = greyLine(line);
    const edge = [...levels.subarray(0, width), ...levels.subarray(-width)];
    const isLightOnDark = meanOf(edge) < meanOf(levels);
    const first = await this.#recognize(asPgm(levels, width, isLightOnDark));
    if (first.confidence >= SURE) return first;
    const second = await this.#recognize(asPgm(levels, width, !isLightOnDark));
    return second.confidence > first.confidence ? second : first;
  }

  async #recognize(image: Buffer): Promise<Reading> {
    const { data } = await this.worker.recognize(image);
    return { text: data.text.trim(), confidence: data.confidence / 100 };
  }
}

/** tesseract.js answers a bad file by crashing its thread. The file begins with a table of offsets. */
async function assertLanguageData(file: string): Promise<void> {
  try {
    const stored = await readFile(file);
    const bytes = file.endsWith('.gz') ? gunzipSync(stored) : stored;
    const offsetOf = (part: number): number => Number(bytes.readBigInt64LE(4 + 8 * part));
    const offsets = Array.from({ length: Math.min(bytes.readUInt32LE(0), 64) }, (_, part) =>
      offsetOf(part),
    );
    if (offsetOf(NETWORK_PART) > 0 && offsets.every((offset) => offset < bytes.length)) return;
  } catch {
    // It is too short, or is no gzip.
  }
  const message = `${file} is not Tesseract language data of version 4 or later. Install it again.`;
  throw new PlayproofError('invalid-file', message);
}

function greyLine(line: Surface): { levels: Uint8Array; width: number } {
  const width = Math.min(MAX_LINE_WIDTH, Math.ceil((LINE_HEIGHT * line.width) / line.height));
  const size = { width, height: LINE_HEIGHT };
  const planes = toModelInput(line, boxOf(size), size, LEVELS);
  const length = width * LINE_HEIGHT;
  const levels = Uint8Array.from({ length }, (_, at) =>
    luma(planes[at] ?? 0, planes[length + at] ?? 0, planes[2 * length + at] ?? 0),
  );
  return { levels, width };
}

/** Tesseract wants dark ink on paper, with a margin. */
function asPgm(levels: Uint8Array, width: number, invert: boolean): Buffer {
  const ink = invert ? levels.map((level) => 255 - level) : levels;
  const paper = meanOf([...ink.subarray(0, width), ...ink.subarray(-width)]);
  const [pageWidth, pageHeight] = [width + 2 * MARGIN, LINE_HEIGHT + 2 * MARGIN];
  const page = Buffer.alloc(pageWidth * pageHeight, Math.round(paper));
  for (let y = 0; y < LINE_HEIGHT; y++) {
    page.set(ink.subarray(y * width, (y + 1) * width), (y + MARGIN) * pageWidth + MARGIN);
  }
  return Buffer.concat([Buffer.from(`P5 ${pageWidth} ${pageHeight} 255\n`), page]);
}

function meanOf(levels: Iterable<number>): number {
  const all = Array.from(levels);
  return all.reduce((sum, level) => sum + level, 0) / all.length;
}
