import type { Size } from '../../model/geometry.ts';

export type DeviceState = 'live' | 'unauthorized' | 'offline' | 'locked' | 'lost';

export interface VideoUpdate {
  kind: 'video';
  /** The display, which all coordinates use. The video can be smaller. */
  display: Size;
  /** The SPS and PPS where `pictures` begins with a key frame, and otherwise null. */
  config: Uint8Array | null;
  /** H.264 in Annex B, one picture each. */
  pictures: Uint8Array[];
}

export type MirrorUpdate =
  | VideoUpdate
  | { kind: 'still'; display: Size; png: Uint8Array }
  /** `message` names the remedy. */
  | { kind: 'state'; state: DeviceState; message: string }
  | { kind: 'notice'; message: string };
