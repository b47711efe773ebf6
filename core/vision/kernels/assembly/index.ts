// The inner loops, in AssemblyScript with SIMD. Arguments of type usize are addresses or byte
// strides. A loop may read and write up to 256 bytes past the end of its last row.

export { greyOut, halve, resample, yuvToRgba } from './pixels';
export { compareAt, correlate, findPeaks, normalize, toPlanes } from './correlation';
export { nearestTwo } from './hamming';
