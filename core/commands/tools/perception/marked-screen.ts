import type { Mark } from '../../../agent/marks.ts';
import type { Dump } from '../../../agent/scene.ts';
import type { Frame } from '../../../vision/frame.ts';

/** A device's last marked screenshot. */
export class MarkedScreen {
  last: { marks: Mark[]; frame: Frame; dump: Dump | undefined; deeds: number } | undefined;
}
