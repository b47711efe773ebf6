import { type Onnx, onnx } from '../onnx/model-proto.ts';
import { type ModelFacts, notADetector } from './detector.ts';

const MAX_INPUT_SIDE = 4096;
/** Their outputs begin with a box and class scores, as a detector's do. */
const BOX_TASKS = ['detect', 'segment', 'pose'];
const NAME_ENTRY = /(?:["']?(\d+)["']?\s*:\s*)?(?:'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)")/g;

/** Reads a model without running it. `path` only names it in errors. */
export function readModelFacts(bytes: Uint8Array, path: string): ModelFacts {
  const { graph, metadataProps } = decode(bytes, path);
  const metadata = new Map(metadataProps.map(({ key, value }) => [key, value ?? '']));
  const task = metadata.get('task') ?? 'detect';
  if (!BOX_TASKS.includes(task)) throw notADetector(path, `its task is "${task}"`);

  const weights = new Set(graph?.initializer?.map(({ name }) => name));
  const inputs = graph?.input?.filter(({ name }) => !weights.has(name)) ?? [];
  const shape = shapeOf(inputs[0]);
  const [batch = 0, channels, height = 0, width = 0] = shape;
  const isImage = shape.length === 4 && batch <= 1 && (channels === 3 || channels === 0);
  if (inputs.length !== 1 || !isImage || Math.max(width, height) > MAX_INPUT_SIDE) {
    throw notADetector(path, `it takes ${formatShape(shape)}, not one RGB image`);
  }
  if (inputs[0]?.type?.tensorType?.elemType !== onnx.TensorProto.DataType.FLOAT) {
    throw notADetector(path, 'it does not take 32-bit floats, as with half=True');
  }
  const output = shapeOf(graph?.output?.[0]);
  if (output.length > 0 && output.length !== 3) {
    throw notADetector(path, `it gives ${formatShape(output)}, not a list of boxes`);
  }

  const isEndToEnd =
    metadata.get('end2end') === 'True' ||
    /'nms': True/.test(metadata.get('args') ?? '') ||
    String(output.slice(1)) === '300,6';
  const input = width > 0 && height > 0 ? { width, height } : undefined;
  return { input, names: parseNames(metadata.get('names') ?? ''), isEndToEnd };
}

/** A dict or a list as Python prints it, such as `{0: 'coin', 1: "it's"}`. */
export function parseNames(text: string): Record<number, string> {
  const entries = [...text.matchAll(NAME_ENTRY)].map(([, id, single, double], at) => [
    Number(id ?? at),
    (single ?? double ?? '').replace(/\\(?:u(\w{4})|(.))/g, (_, code?: string, sign?: string) =>
      code ? String.fromCharCode(parseInt(code, 16)) : (sign ?? ''),
    ),
  ]);
  return Object.fromEntries(entries) as Record<number, string>;
}

function decode(bytes: Uint8Array, path: string): Onnx.ModelProto {
  try {
    const model = onnx.ModelProto.decode(bytes);
    if (model.graph) return model;
  } catch {
    // Its wire errors mean nothing to a user.
  }
  throw notADetector(path, 'it is not an ONNX file, or it is cut short');
}

/** 0 for a side of any length. */
function shapeOf(value: Onnx.IValueInfoProto | undefined): number[] {
  const sides = value?.type?.tensorType?.shape?.dim ?? [];
  return sides.map(({ dimValue }) => Math.max(0, Number(dimValue ?? 0)));
}

function formatShape(shape: readonly number[]): string {
  return `[${shape.map((side) => side || '?').join(', ')}]`;
}
