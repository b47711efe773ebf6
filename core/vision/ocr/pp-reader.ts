import { toModelInput } from '../kernels/model-input.ts';
import type { Surface } from '../kernels/surface.ts';
import type { Network } from '../onnx/session.ts';
import type { LineReader, Reading } from './page.ts';
import { loadPpNetwork, PP_INPUT, readPpFile, roundUp } from './pp-models.ts';

const LINE_HEIGHT = 48;
const MAX_LINE_WIDTH = 3200;

/** PP-OCRv4's recogniser, which reads Chinese and Latin. */
export class PpReader implements LineReader {
  private constructor(
    private readonly network: Network,
    private readonly alphabet: string[],
  ) {}

  static async load(): Promise<PpReader> {
    const keys = String(await readPpFile('ppocr_keys_v1.txt'));
    // Class 0 is CTC's blank, and the last is the space.
    return new PpReader(await loadPpNetwork('rec'), ['', ...keys.trimEnd().split(/\r?\n/), ' ']);
  }

  async read(line: Surface): Promise<Reading> {
    const width = Math.min(MAX_LINE_WIDTH, Math.ceil((LINE_HEIGHT * line.width) / line.height));
    // The model was trained on lines with room after them, and misreads their ends without it.
    const padded = { width: roundUp(width + LINE_HEIGHT / 2, 16), height: LINE_HEIGHT };
    const input = toModelInput(line, [0, 0, width, LINE_HEIGHT], padded, PP_INPUT);
    const { data, dims } = await this.network.run(input, padded);
    return this.#decode(data, dims[2] ?? this.alphabet.length);
  }

  /** Greedy CTC: the likeliest class at each step, less repeats and blanks. */
  #decode(probabilities: Float32Array, classes: number): Reading {
    let text = '';
    let sum = 0;
    let count = 0;
    let previous = 0;
    for (let step = 0; step < probabilities.length; step += classes) {
      let best = 0;
      let highest = probabilities[step] ?? 0;
      // No other class can beat one that has more than half.
      for (let index = 1; index < classes && highest <= 0.5; index++) {
        const probability = probabilities[step + index] ?? 0;
        if (probability > highest) [best, highest] = [index, probability];
      }
      if (best !== 0 && best !== previous) {
        text += this.alphabet[best] ?? '';
        sum += highest;
        count++;
      }
      previous = best;
    }
    return { text: text.trim(), confidence: count === 0 ? 0 : sum / count };
  }
}
