import { create } from 'zustand';
import type { Size } from '../../core/model/geometry.ts';

export interface DeviceState {
  /** A serial or `sim[:OPTIONS]`. Null until one is chosen. */
  id: string | null;
  /** The rest is published by the mirror. */
  status: 'none' | 'connecting' | 'live' | 'problem';
  /** What is wrong and what to do, while the status is `problem`. */
  problem: string | null;
  fps: number;
  size: Size | null;
}

export const useDevice = create<DeviceState>(() => ({
  id: null,
  status: 'none',
  problem: null,
  fps: 0,
  size: null,
}));

export function chooseDevice(id: string | null): void {
  if (id === useDevice.getState().id) return;
  useDevice.setState({ id, status: id ? 'connecting' : 'none', problem: null, fps: 0, size: null });
}
