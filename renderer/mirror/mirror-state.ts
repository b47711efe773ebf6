import { create } from 'zustand';
import { clamp, type Size } from '../../core/model/geometry.ts';
import type { Trouble } from './picture/follow-screen.ts';
import type { Moment } from './picture/history.ts';

export type Mode = 'touch' | 'pick';

/** What stands in for the live picture. */
export type StandIn =
  { kind: 'frozen'; moments: Moment[]; index: number } | { kind: 'file'; name: string };

export interface MirrorState {
  mode: Mode;
  /** The display that the picture on show is of. Null while there is no picture. */
  size: Size | null;
  standIn: StandIn | null;
  zoom: number;
  /** Why the device cannot be used, if it cannot. */
  trouble: Trouble | null;
}

export const useMirror = create<MirrorState>(() => ({
  mode: 'touch',
  size: null,
  standIn: null,
  zoom: 1,
  trouble: null,
}));

/** A picture that is not live can only be picked from. */
export function modeOf({ mode, standIn }: MirrorState): Mode {
  return standIn ? 'pick' : mode;
}

export const MAX_ZOOM = 8;

export function zoomBy(factor: number): void {
  useMirror.setState(({ zoom }) => ({ zoom: clamp(zoom * factor, 1, MAX_ZOOM) }));
}
