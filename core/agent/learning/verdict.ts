import { z } from 'zod';
import { type AppMemory, writeNote } from './app-memory.ts';
import type { Spot } from './spot.ts';

export const verdictSchema = z.enum(['SUCCESS', 'CONTINUE', 'BACK', 'INEFFECTIVE']);
export type Verdict = z.infer<typeof verdictSchema>;

interface Consequences {
  keepsNote: boolean;
  skips: boolean;
  goesBack: boolean;
}

export const CONSEQUENCES: Record<Verdict, Consequences> = {
  SUCCESS: { keepsNote: true, skips: false, goesBack: false },
  CONTINUE: { keepsNote: true, skips: true, goesBack: false },
  BACK: { keepsNote: true, skips: true, goesBack: true },
  INEFFECTIVE: { keepsNote: false, skips: true, goesBack: false },
};

export interface Reflection {
  verdict: Verdict;
  goal: string;
  note?: string;
  replace: boolean;
}

/** Returns the whole note where one was written, and whether the control is now skipped. */
export function applyVerdict(
  memory: AppMemory,
  { screen, control }: Spot,
  { verdict, goal, note, replace }: Reflection,
): { note: string | null; skipped: boolean } {
  const { keepsNote, skips } = CONSEQUENCES[verdict];
  const entry = keepsNote && note ? memory.entryFor(screen, control) : undefined;
  if (entry && note) writeNote(entry, note, replace);
  if (control && skips) memory.skip(screen, control, goal);
  if (control && !skips) memory.unskip(screen, control, goal);
  return { note: entry?.note ?? null, skipped: skips && control !== undefined };
}
