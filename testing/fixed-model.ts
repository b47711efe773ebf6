import { type Onnx, onnx } from '../core/vision/onnx/model-proto.ts';

export interface FixedModel {
  /** Rows of the output. */
  rows: number[][];
  /** Lay them out as columns, as Ultralytics does. */
  transposed?: boolean;
  input?: number[];
  metadata?: Record<string, string>;
  operator?: string;
}

/** A real ONNX file whose output is the same for any image. */
export function fixedModel({ rows, transposed, ...model }: FixedModel): Uint8Array {
  const { input = [1, 3, 64, 64], metadata = {}, operator = 'Identity' } = model;
  const table = transposed
    ? (rows[0] ?? []).map((_, field) => rows.map((row) => row[field] ?? 0))
    : rows;
  const dims = [1, table.length, table[0]?.length ?? 0];
  const { FLOAT } = onnx.TensorProto.DataType;
  const port = (name: string, shape: number[]): Onnx.IValueInfoProto => {
    const dim = shape.map((side) => (side > 0 ? { dimValue: side } : { dimParam: 'any' }));
    return { name, type: { tensorType: { elemType: FLOAT, shape: { dim } } } };
  };
  return onnx.ModelProto.encode({
    irVersion: 7,
    opsetImport: [{ version: 12 }],
    metadataProps: Object.entries(metadata).map(([key, value]) => ({ key, value })),
    graph: {
      name: 'fixed',
      initializer: [{ name: 'answer', dims, dataType: FLOAT, floatData: table.flat() }],
      node: [{ opType: operator, input: ['answer'], output: ['output0'] }],
      input: [port('images', input)],
      output: [port('output0', dims)],
    },
  }).finish();
}
