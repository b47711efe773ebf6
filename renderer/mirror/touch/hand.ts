import { toast } from 'sonner';
import type { MirrorEvent } from '../../../core/commands/live/send-input.ts';
import type { Point } from '../../../core/model/geometry.ts';
import { call } from '../../backend/client.ts';
import { useDevice } from '../../state/device.ts';
import { isOnDevice, isPlaying, useRun } from '../../state/run.ts';
import { isPlayingOn, useWall } from '../../wall/wall-state.ts';

type Listener = (event: MirrorEvent, delivered: Promise<boolean>) => void;

const listeners = new Set<Listener>();

/** Hears the user's own input, while the picture from before it is still on show. */
export function onInput(listener: Listener): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function canTouch(): boolean {
  const { id, status } = useDevice.getState();
  const run = useRun.getState();
  const isInRun = (isPlaying(run) && isOnDevice(run, id)) || isPlayingOn(useWall.getState(), id);
  return status === 'live' && !isInRun;
}

/** Sends the user's input to the phone. */
export function send(event: MirrorEvent): void {
  const delivered = deliver(event);
  for (const listener of listeners) listener(event, delivered);
}

/** A tap on the user's behalf, which a recording does not hear. */
export function tap(point: Point): void {
  void deliver({ kind: 'down', point });
  void deliver({ kind: 'up', point, held_ms: 0 });
}

/** Likewise, text for the field that has the keyboard. */
export function typeText(text: string): void {
  void deliver({ kind: 'text', text });
}

async function deliver(event: MirrorEvent): Promise<boolean> {
  const { id } = useDevice.getState();
  if (id === null) return false;
  try {
    await call('mirror.input', { device_id: id, event });
    return true;
  } catch (error) {
    // One toast, however many events of a stroke are refused.
    if (error instanceof Error) toast.error(error.message, { id: 'mirror-input' });
    return false;
  }
}
