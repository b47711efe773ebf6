import { z } from 'zod';
import { PlayproofError } from '../../../base/errors.ts';
import type { DescribedScreen } from '../../../model/described-screen.ts';
import { MEMORY_LIMITS } from '../../../model/memory.ts';

export const aNote = z.string().trim().max(MEMORY_LIMITS.noteLength);
export const replace = z.boolean().default(false).describe('Replace the note, not add a line.');
export const spend = z.boolean().default(true).describe("May spend the game's own money.");

export function appOf(screen: DescribedScreen): string {
  if (screen.package !== null) return screen.package;
  const message = 'The device does not say which app is in front. Start one with launch_app.';
  throw new PlayproofError('action-failed', message);
}
