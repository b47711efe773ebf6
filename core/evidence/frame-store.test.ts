import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { expect, it } from 'vitest';
import { scratchFolder } from '../../testing/scratch.ts';
import { stillFrame } from '../vision/frame.ts';
import { FrameStore } from './frame-store.ts';

it('gives the new frame although an old one cannot be deleted', async () => {
  const store = new FrameStore({ folder: scratchFolder(), maxFrames: 1, fullResolution: true });
  const frame = stillFrame({ format: 'rgba', width: 8, height: 8, data: new Uint8Array(256) });
  const old = await store.add(frame);
  rmSync(old.path);
  mkdirSync(old.path);
  expect(existsSync((await store.add(frame)).path)).toBe(true);
});
