import { hasCode } from '../../base/errors.ts';
import { entryOf } from '../../base/maps.ts';
import { boxOf } from '../../model/geometry.ts';
import type { SceneProbe } from '../../model/plugin-api.ts';
import { roundScore } from '../../model/sighting.ts';
import type { Search } from '../search.ts';
import type { SceneExample } from './library.ts';
import { likeness, type Sketch } from './taught.ts';

const TAUGHT = 'examples';

/** A screen is a taught scene where this much of it agrees, and clearly more than with any other. */
export const LEAST_LIKENESS = 0.8;
const LEAST_LEAD = 0.05;

export interface Likeness {
  label: string;
  score: number;
}

/** Each example's sketch, or why it has none. */
const sketches = new WeakMap<SceneExample, Sketch | string>();

export function otherAppProbe(
  games: string[],
  foreground?: () => Promise<string | null>,
): SceneProbe {
  return {
    label: 'other_app',
    order: -Infinity,
    async probe() {
      const app = await foreground?.();
      return app && !games.includes(app) ? { evidence: { package: app } } : undefined;
    },
  };
}

export function blankProbe(
  { region: { cutout }, cache, workers, signal }: Search,
  limit: number,
): SceneProbe {
  return {
    label: 'blank',
    order: 0,
    async probe() {
      const { deviation, isSplash } = await cache.answer(['blankness'], cutout, () =>
        workers.pixels.run('blankness', { cutout }, signal),
      );
      if (deviation >= limit || isSplash) return undefined;
      return { confidence: 1 - deviation / limit, evidence: { stddev: roundScore(deviation) } };
    },
  };
}

/** What the taught probe notes on its way, for explaining a miss. */
interface Notes {
  likeness: Likeness[];
  faults: string[];
}

/** It goes after the plug-ins, whose rules are more exact. */
export function taughtProbe(search: Search, examples: SceneExample[], notes: Notes): SceneProbe {
  return {
    label: TAUGHT,
    order: 200,
    async probe() {
      notes.likeness = await rankScenes(search, examples, notes);
      const [best, second = null] = notes.likeness;
      if (!best || best.score < LEAST_LIKENESS) return undefined;
      const tied = notes.likeness.filter(({ score }) => best.score - score < LEAST_LEAD);
      const label = commonParent(tied.map((each) => each.label));
      return label ? { label, confidence: best.score, evidence: { runner_up: second } } : undefined;
    },
  };
}

/** What is as much `shop.gems` as `shop.coins` is surely `shop`. Empty where there is none. */
function commonParent([first = '', ...others]: string[]): string {
  const parts = first.split('.');
  const differs = parts.findIndex((part, at) =>
    others.some((other) => other.split('.')[at] !== part),
  );
  return parts.slice(0, differs < 0 ? undefined : differs).join('.');
}

async function rankScenes(
  search: Search,
  examples: SceneExample[],
  notes: Notes,
): Promise<Likeness[]> {
  const { region, cache, workers, signal } = search;
  const { cutout } = region;
  const byLabel = new Map<string, Sketch[]>();
  for (const example of examples) {
    const sketch = sketches.get(example) ?? (await sketchOfExample(example, search));
    sketches.set(example, sketch);
    if (typeof sketch === 'string') notes.faults.push(sketch);
    else entryOf(byLabel, example.label, () => []).push(sketch);
  }

  return cache.answer(['scene', examples.map(({ key }) => key)], cutout, async () => {
    const screen = await workers.pixels.run('sketch', { cutout }, signal);
    const scores = [...byLabel].map(([label, all]) => ({
      label,
      score: roundScore(likeness(screen, all)),
    }));
    return scores.sort((a, b) => b.score - a.score);
  });
}

async function sketchOfExample(
  example: SceneExample,
  { workers, signal }: Search,
): Promise<Sketch | string> {
  try {
    const picture = await example.read();
    return await workers.pixels.run(
      'sketch',
      { cutout: { picture, window: boxOf(picture) } },
      signal,
    );
  } catch (error) {
    if (!hasCode(error, 'invalid-file')) throw error;
    return error.message;
  }
}
