import { readFileSync } from 'node:fs';
import { installedPath } from '../../base/installation.ts';

type Kernel =
  | 'yuvToRgba'
  | 'halve'
  | 'greyOut'
  | 'resample'
  | 'toPlanes'
  | 'correlate'
  | 'normalize'
  | 'findPeaks'
  | 'compareAt'
  | 'nearestTwo';

/** Their arguments are described in assembly/. */
type Exports = Record<Kernel, (...args: number[]) => number> & {
  memory: { buffer: ArrayBuffer; grow(pages: number): number };
};

declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object) => { exports: Exports };
};

const PAGE_BYTES = 65_536;
/** The loops work in whole vectors, so they run past the end of what they are given. */
const OVERRUN_BYTES = 256;
const ALIGNMENT = 64;

/** This thread's instance of the SIMD loops. */
export const kernels = new WebAssembly.Instance(
  new WebAssembly.Module(readFileSync(installedPath('dist', 'kernels.wasm'))),
).exports;

let top = OVERRUN_BYTES;

/** The address of some of the kernels' memory, not cleared, until the enclosing `withScratch` ends. */
export function allocate(bytes: number): number {
  const address = top;
  top += Math.ceil((bytes + OVERRUN_BYTES) / ALIGNMENT) * ALIGNMENT;
  const lacking = top - kernels.memory.buffer.byteLength;
  if (lacking > 0) kernels.memory.grow(Math.ceil(lacking / PAGE_BYTES));
  return address;
}

/** Frees what `work` allocates. A worker does one job at a time, so `work` may wait. */
export function withScratch<Result>(work: () => Result): Result {
  const mark = top;
  const free = (): void => void (top = mark);
  let result: Result | undefined;
  try {
    result = work();
    return result instanceof Promise ? (result.finally(free) as Result) : result;
  } finally {
    if (!(result instanceof Promise)) free();
  }
}

export function copyIn({ buffer, byteOffset, byteLength }: ArrayBufferView): number {
  const address = allocate(byteLength);
  bytesAt(address, byteLength).set(new Uint8Array(buffer, byteOffset, byteLength));
  return address;
}

/** Pairs of a byte offset and a weight, as `correlate` and `resample` take them. */
export function copyTapsIn(taps: [offset: number, weight: number][]): number {
  const address = allocate(taps.length * 8);
  const [offsets, weights] = [intsAt(address, taps.length * 2), floatsAt(address, taps.length * 2)];
  for (const [index, [offset, weight]] of taps.entries()) {
    offsets[index * 2] = offset;
    weights[index * 2 + 1] = weight;
  }
  return address;
}

// A view is void after the next `allocate`, which may move the memory.

export function bytesAt(address: number, length: number): Uint8Array {
  return new Uint8Array(kernels.memory.buffer, address, length);
}

export function intsAt(address: number, length: number): Int32Array {
  return new Int32Array(kernels.memory.buffer, address, length);
}

export function floatsAt(address: number, length: number): Float32Array {
  return new Float32Array(kernels.memory.buffer, address, length);
}
