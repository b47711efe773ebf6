import onnxProto from 'onnx-proto';

/** The messages of the ONNX file format. */
export const { onnx } = onnxProto;
export type { onnx as Onnx } from 'onnx-proto';
