import { z } from 'zod';
import { messageOf } from '../../base/errors.ts';
import { abortable } from '../../base/waiting.ts';
import { blind, futile, missed, roundScore, type Sighting } from '../../model/sighting.ts';
import { NOT_IMPORTED } from '../../model/task/not-imported.ts';
import type { LeafOf } from '../../model/task/recognition.ts';
import type { Search } from '../search.ts';
import {
  blankProbe,
  LEAST_LIKENESS,
  type Likeness,
  otherAppProbe,
  taughtProbe,
} from './built-in-probes.ts';
import { probeFrameOf } from './probe-frame.ts';
import type { SceneLibrary } from './library.ts';

export const UNKNOWN = 'unknown';

export interface SceneVerdict {
  scene: string;
  confidence: number;
  evidence: Record<string, unknown>;
  /** The probes that were run, in order. */
  checked: string[];
  /** Each taught scene's score, best first, if it came to them. */
  likeness: Likeness[];
  /** What went wrong in probes, which were skipped. */
  faults: string[];
}

type Foreground = (() => Promise<string | null>) | undefined;

export type ProbeTimer = (label: string, ms: number) => void;

const PLUG_IN_ORDER = 100;
const PROBE_PATIENCE_MS = 10_000;

const answerSchema = z
  .object({
    label: z.string().min(1).optional(),
    confidence: z.number().min(0).max(1).default(1),
    evidence: z.record(z.string(), z.json()).default({}),
  })
  .nullish();

/** Runs the probes in order. The first to answer names the scene. */
export async function classifyScene(
  search: Search,
  library: SceneLibrary,
  foreground: Foreground,
  onProbe?: ProbeTimer,
): Promise<SceneVerdict> {
  const { settings } = library;
  const trail = {
    checked: [] as string[],
    likeness: [] as Likeness[],
    faults: [...library.faults],
  };
  const { game_packages: games, blank_stddev } = settings;
  const probes = [blankProbe(search, blank_stddev), ...library.probes];
  if (games.length > 0) probes.unshift(otherAppProbe(games, foreground));
  if (library.examples.length > 0) probes.push(taughtProbe(search, library.examples, trail));
  probes.sort((a, b) => (a.order ?? PLUG_IN_ORDER) - (b.order ?? PLUG_IN_ORDER));

  const frame = probeFrameOf(search, settings);
  for (const each of probes) {
    trail.checked.push(each.label);
    const startedAt = performance.now();
    try {
      const patience = AbortSignal.any([search.signal, AbortSignal.timeout(PROBE_PATIENCE_MS)]);
      const given = await abortable(Promise.resolve(each.probe(frame)), patience);
      const answer = answerSchema.parse(given || null);
      if (!answer) continue;
      const { label: scene = each.label, confidence } = answer;
      const evidence = { ...answer.evidence, signal: each.label };
      return { scene, confidence: roundScore(confidence), evidence, ...trail };
    } catch (error) {
      search.signal.throwIfAborted();
      const why =
        error instanceof z.ZodError
          ? 'its answer is not {label, confidence, evidence}'
          : messageOf(error);
      trail.faults.push(`The probe "${each.label}" failed: ${why}`);
    } finally {
      onProbe?.(each.label, performance.now() - startedAt);
    }
  }
  return { scene: UNKNOWN, confidence: 0, evidence: {}, ...trail };
}

export async function sightScene(
  leaf: LeafOf<'scene'>,
  search: Search,
  foreground: Foreground,
): Promise<Sighting> {
  const { expected } = leaf;
  const library = await search.assets.scenes();
  const fault = sceneFault(library, expected);
  if (fault) return futile(fault.replace(/\.$/, ''));

  const verdict = await classifyScene(search, library, foreground);
  const { scene, confidence: score, evidence, checked } = verdict;
  const needed = leaf.min_conf ?? library.settings.min_confidence;
  const subject = `scene "${expected}" not found`;
  if (scene !== UNKNOWN && isPartOf(scene, expected)) {
    if (score < needed)
      return missed(`${subject}: its confidence is ${score}, needs ${needed}`, { score });
    const hit = { channel: 'scene', center: null, text: scene, score, scene, evidence, checked };
    return { hit, all: [] };
  }

  const nearest = verdict.likeness.find(({ label }) => isPartOf(label, expected));
  const [trouble] = verdict.faults;
  if (scene !== UNKNOWN) return missed(`${subject}: the screen is "${scene}"`, nearest);
  if (trouble) return blind(`${subject}. ${trouble.replace(/\.$/, '')}`);
  const reason = `${subject}: ${whyUnknown(nearest, verdict.likeness)}`;
  // In a tie it may well be this scene.
  return nearest && nearest.score >= LEAST_LIKENESS ? blind(reason) : missed(reason, nearest);
}

/** Why no screen can be that scene. A plug-in's probe may answer with any label. */
export function sceneFault(
  { probes, examples, faults, settings }: SceneLibrary,
  expected: string,
): string | undefined {
  const labels = [...new Set(['blank', 'other_app', ...examples.map(({ label }) => label)])];
  if (expected === UNKNOWN) return `"${UNKNOWN}" is no scene, and never hits. Use "inverse".`;
  if (expected === NOT_IMPORTED) return 'This recognition could not be imported. Replace it.';
  if (expected === 'other_app' && settings.game_packages.length === 0) {
    return 'The scene "other_app" needs scene.game_packages in config.yaml.';
  }
  if (probes.length > 0 || labels.some((label) => isPartOf(label, expected))) return undefined;
  const remedy = faults[0] ?? `Teach it in the workbench. The scenes are ${labels.join(', ')}.`;
  return `There is no scene "${expected}". ${remedy}`;
}

function isPartOf(label: string, expected: string): boolean {
  return label === expected || label.startsWith(`${expected}.`);
}

function whyUnknown(nearest: Likeness | undefined, ranking: Likeness[]): string {
  if (!nearest) return 'no probe knows this screen';
  const score = nearest.score.toFixed(2);
  const rival = ranking.find((each) => each !== nearest);
  return nearest.score >= LEAST_LIKENESS && rival
    ? `the screen is as much like "${rival.label}" (${rival.score.toFixed(2)}, beside ${score})`
    : `the screen is ${score} like its examples, needs ${LEAST_LIKENESS}`;
}
