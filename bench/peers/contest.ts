import { setTimeout as pause } from 'node:timers/promises';
import { messageOf } from '../../core/base/errors.ts';
import { median } from '../support/figures.ts';

export interface Outcome {
  ms: number;
  isRight: boolean;
}

export interface Contest<Case> {
  title: string;
  cases: Case[];
  /** By name, Playproof first. */
  players: Record<string, (each: Case) => Promise<Outcome>>;
  /** How many times faster than the fastest peer Playproof should be. */
  target?: number;
}

/** A case is played this often, and a quick one until it has taken this long. */
const ROUNDS = 3;
const LEAST_MS = 200;
/** A peer's idle threads spin for a moment, which would be charged to whoever comes next. */
const COOLING_MS = 60;

/** Plays each case with everybody in turn, and prints the result. False where a target is missed. */
export async function hold<Case>({
  title,
  cases,
  players,
  target,
}: Contest<Case>): Promise<boolean> {
  console.log(`\n${title} (${cases.length} cases)`);
  const scores = new Map(Object.keys(players).map((name) => [name, { ms: 0, right: 0 }]));
  for (const each of cases) {
    for (const [name, score] of scores) {
      try {
        const outcomes: Outcome[] = [];
        const until = performance.now() + LEAST_MS;
        for (let round = 0; round < ROUNDS || performance.now() < until; round++) {
          const outcome = await players[name]?.(each);
          if (outcome) outcomes.push(outcome);
        }
        score.ms += median(outcomes.map(({ ms }) => ms)) / cases.length;
        score.right += Number(outcomes.every(({ isRight }) => isRight));
        await pause(COOLING_MS);
      } catch (error) {
        console.log(`  ${name}: not measured (${messageOf(error)})`);
        scores.delete(name);
      }
    }
  }

  for (const [name, { ms, right }] of scores) {
    console.log(`  ${name.padEnd(14)}${ms.toFixed(1).padStart(8)} ms   ${right} right`);
  }
  const ours = scores.get('Playproof');
  const peers = [...scores.values()].filter((score) => score !== ours);
  if (!ours || peers.length === 0) return ours !== undefined;
  const ratio = Math.min(...peers.map(({ ms }) => ms)) / ours.ms;
  const isMet = ratio >= (target ?? 0);
  const verdict = target === undefined ? '' : `; target ${target}×: ${isMet ? 'met' : 'MISSED'}`;
  console.log(`  ${ratio.toFixed(1)}× the speed of the fastest peer${verdict}`);
  return isMet;
}
