import { type Onnx, onnx } from './model-proto.ts';

// PP-OCRv4 is exported with eight element-wise operators after each convolution, which take half
// its time. Written in forms that onnxruntime can fuse, the network gives the same answers sooner.

type Node = Onnx.INodeProto;

const SCALED_CONV = ['Conv', 'Mul', 'Add'];
/** x * clip(x + 3, 0, 6) / 6, then a scale and a shift. */
const SCALED_HARD_SWISH = ['Add', 'Clip', 'Mul', 'Div', 'Mul', 'Add'];

export function foldAffines(bytes: Uint8Array): Uint8Array {
  const model = onnx.ModelProto.decode(bytes);
  const graph = model.graph ?? {};
  const constants = new Constants(graph.node ?? []);
  const nodes = (graph.node ?? []).filter(({ opType }) => opType !== 'Constant');

  const rewritten: Node[] = [];
  let channels = 0;
  for (let at = 0; at < nodes.length;) {
    const startsWith = (types: string[]): boolean =>
      types.every((type, step) => nodes[at + step]?.opType === type);
    const { length } = [SCALED_CONV, SCALED_HARD_SWISH].find(startsWith) ?? [];
    const [first = {}, ...rest] = nodes.slice(at, at + Math.max(1, length));
    const [scale, shift] = rest.slice(-2).map((node) => constants.scalarOf(node));
    const output = rest.at(-1)?.output?.[0] ?? '';
    if (scale === undefined || shift === undefined) {
      rewritten.push(first);
      at++;
      continue;
    }

    if (first.opType === 'Conv') {
      const [, weights = '', biases = ''] = first.input ?? [];
      constants.update(weights, (weight) => weight * scale);
      channels = constants.update(biases, (bias) => bias * scale + shift);
      rewritten.push({ ...first, output: [output] });
    } else {
      const input = first.input?.find((name) => !constants.has(name)) ?? '';
      const [reader, ...others] = nodes.filter((node) => node.input?.includes(output));
      const affine = { scale, shift, channels };
      const isFolded = others.length === 0 && foldInto(reader, affine, constants);
      rewritten.push(...hardSwish(input, isFolded ? output : `${output}.raw`));
      if (!isFolded) rewritten.push(asConvolution(`${output}.raw`, output, affine, constants));
    }
    at += length;
  }

  Object.assign(graph, { node: rewritten, initializer: constants.tensors(), valueInfo: [] });
  return onnx.ModelProto.encode(model).finish();
}

interface Affine {
  scale: number;
  shift: number;
  channels: number;
}

/** Only into a 1×1 convolution: a larger one pads its input, and the padding is not shifted. */
function foldInto(reader: Node | undefined, affine: Affine, constants: Constants): boolean {
  const { scale, shift, channels } = affine;
  const [, weights = '', biases = ''] = reader?.input ?? [];
  const isPointwise = String(constants.shapeOf(weights).slice(1)) === String([channels, 1, 1]);
  if (reader?.opType !== 'Conv' || !isPointwise || !constants.has(biases)) return false;

  const values = constants.valuesOf(weights);
  const sumOfRow = (row: number): number =>
    values.subarray(row * channels, (row + 1) * channels).reduce((sum, weight) => sum + weight);
  constants.update(biases, (bias, row) => bias + shift * sumOfRow(row));
  constants.update(weights, (weight) => weight * scale);
  return true;
}

function hardSwish(input: string, output: string): Node[] {
  const gate = `${output}.gate`;
  const attribute = [{ name: 'alpha', type: onnx.AttributeProto.AttributeType.FLOAT, f: 1 / 6 }];
  return [
    { opType: 'HardSigmoid', input: [input], output: [gate], attribute },
    { opType: 'Mul', input: [input, gate], output: [output] },
  ];
}

/** A convolution keeps onnxruntime's blocked memory layout, which a Mul and an Add would leave. */
function asConvolution(input: string, output: string, affine: Affine, constants: Constants): Node {
  const { scale, shift, channels } = affine;
  const [weights, biases] = [`${output}.scale`, `${output}.shift`];
  constants.set(weights, [channels, 1, 1, 1], new Float32Array(channels).fill(scale));
  constants.set(biases, [channels], new Float32Array(channels).fill(shift));
  const attribute = [{ name: 'group', type: onnx.AttributeProto.AttributeType.INT, i: channels }];
  return { opType: 'Conv', input: [input, weights, biases], output: [output], attribute };
}

/** The tensors of a graph's Constant nodes, by name. */
class Constants {
  readonly #tensors = new Map<string, Onnx.ITensorProto>();

  constructor(nodes: Node[]) {
    for (const { opType, output, attribute } of nodes) {
      const [name, tensor] = [output?.[0], attribute?.[0]?.t];
      if (opType === 'Constant' && name && tensor) this.#tensors.set(name, tensor);
    }
  }

  has(name: string): boolean {
    return this.#tensors.has(name);
  }

  shapeOf(name: string): number[] {
    return (this.#tensors.get(name)?.dims ?? []).map(Number);
  }

  valuesOf(name: string): Float32Array {
    const { rawData, floatData } = this.#tensors.get(name) ?? {};
    return rawData?.length
      ? new Float32Array(new Uint8Array(rawData).buffer)
      : new Float32Array(floatData ?? []);
  }

  /** The node's constant operand, where that is one number. */
  scalarOf({ input }: Node): number | undefined {
    const values = this.valuesOf(input?.find((name) => this.has(name)) ?? '');
    return values.length === 1 ? values[0] : undefined;
  }

  set(name: string, dims: number[], values: Float32Array): void {
    const dataType = onnx.TensorProto.DataType.FLOAT;
    this.#tensors.set(name, { dims, dataType, rawData: new Uint8Array(values.buffer) });
  }

  /** Returns how many values it has. */
  update(name: string, change: (value: number, index: number) => number): number {
    const values = this.valuesOf(name).map(change);
    this.set(name, this.shapeOf(name), values);
    return values.length;
  }

  tensors(): Onnx.ITensorProto[] {
    return [...this.#tensors].map(([name, tensor]) => Object.assign(tensor, { name }));
  }
}
