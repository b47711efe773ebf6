import { expect, it } from 'vitest';
import { readPpFile } from '../ocr/pp-models.ts';
import { foldAffines } from './fold-affines.ts';
import { onnx } from './model-proto.ts';
import { Network } from './session.ts';
import { crop, pageOf } from '../../../testing/drawing.ts';

it.each(['det', 'rec'])(
  'gives the %s network the same answers with far fewer operators',
  async (part) => {
    const original = await readPpFile(`ch_PP-OCRv4_${part}_infer.onnx`);
    const folded = foldAffines(original);
    const operators = (bytes) =>
      onnx.ModelProto.decode(bytes).graph.node.filter(({ opType }) => opType !== 'Constant').length;
    expect(operators(folded)).toBeLessThan(operators(original) - 100);

    const line = crop(pageOf([['Play 7', 10, 38]]), [0, 0, 128, part === 'det' ? 64 : 48]);
    const plane = line.width * line.height;
    const input = Float32Array.from(
      { length: 3 * plane },
      (_, at) => line.data[(at % plane) * 4] / 127.5 - 1,
    );
    const answer = async (bytes) => (await (await Network.load(bytes)).run(input, line)).data;
    const [before, after] = [await answer(original), await answer(folded)];
    expect(before.some((value) => value > 0.9)).toBe(true);
    expect(before.filter((value, at) => Math.abs(value - after[at]) > 1e-3)).toHaveLength(0);
  },
);
