import { seededRandom } from '../simulator/phone/random.ts';
import {
  LASTING_FAULTS,
  NIGHT_FAULTS,
  type NightFault,
  type Ordeal,
  type Outcome,
  TAPS,
  undergo,
} from './ordeal.ts';
import type { Shelf, ShelvedPhone } from './shelf.ts';

const MENDABLE: NightFault[] = ['disconnect', 'unauthorized', 'locked'];
const CRASH_SHARE = 0.25;

export function randomOrdeals(seed: number, count: number): Ordeal[] {
  const random = seededRandom(seed);
  const below = (limit: number): number => Math.floor(random() * limit);
  return Array.from({ length: count }, () => {
    // One in thirteen has none.
    const fault = NIGHT_FAULTS[below(NIGHT_FAULTS.length + 1)];
    const isMended = fault !== undefined && MENDABLE.includes(fault) && random() < 0.5;
    return {
      fault,
      tap: fault && !LASTING_FAULTS.includes(fault) ? 1 + below(TAPS) : 0,
      delayMs: below(300),
      ...(isMended && { mendedAfterMs: 200 + below(1800) }),
      ...(random() < CRASH_SHARE && { crashAtTap: 1 + below(TAPS) }),
    };
  });
}

/** Shares the ordeals among a shelf's phones. */
export async function undergoAll(
  ordeals: Ordeal[],
  shelf: Shelf,
): Promise<(Outcome & { ordeal: Ordeal })[]> {
  const waiting = ordeals.values();
  const work = async (phone: ShelvedPhone): Promise<(Outcome & { ordeal: Ordeal })[]> => {
    const outcomes = [];
    for (const ordeal of waiting)
      outcomes.push({ ordeal, ...(await undergo(ordeal, phone, shelf)) });
    return outcomes;
  };
  return (await Promise.all(shelf.phones.map(work))).flat();
}
