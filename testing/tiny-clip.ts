import type { Clip } from '../core/device/video/video-ring.ts';

const PARAMETER_SETS = '000000016742c00ada7b011000000300100000030020f1226a0000000168ce0fc8';
const KEY_PICTURE = '000000016588843a2628000902e0';

/** H.264 of one 16×16 picture, on show from `from` to `to`. */
export function tinyClip(from: number, to: number): Clip {
  const pictures = [{ data: Buffer.from(KEY_PICTURE, 'hex'), isKey: true, at: from }];
  const size = { width: 16, height: 16 };
  return { config: Buffer.from(PARAMETER_SETS, 'hex'), size, pictures, from, to };
}
