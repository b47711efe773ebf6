import { z } from 'zod';
import { type Box, centerOf, type Point } from './geometry.ts';
import { type Choice, ranked } from './instances.ts';

export const pointSchema = z.tuple([z.number(), z.number()]);
export const boxSchema = z.tuple([z.number(), z.number(), z.number(), z.number()]);

/** What a recognition found, in device pixels. */
export interface Hit {
  channel: string;
  center: Point | null;
  text: string;
  score: number;
  bbox?: Box;
  /** For `feature`: how many keypoints agree. */
  matches?: number;
  /** For `scene`: the label, what its probe saw, and the probes that were run. */
  scene?: string;
  evidence?: Record<string, unknown>;
  checked?: string[];
  /** The hit is that `text` is not there. */
  inverse?: true;
  sub_channel?: string;
  sub_index?: number;
  sub_hits?: Hit[];
  /** Whether a text was where the replay cache had it, or has moved, from where and how far. */
  cache?: 'hit' | 'drift';
  prev_center?: Point;
  drift_px?: number;
}

export const hitSchema: z.ZodType<Hit> = z.object({
  channel: z.string(),
  center: pointSchema.nullable(),
  text: z.string(),
  score: z.number(),
  bbox: boxSchema.optional(),
  matches: z.number().optional(),
  scene: z.string().optional(),
  evidence: z.record(z.string(), z.unknown()).optional(),
  checked: z.array(z.string()).optional(),
  inverse: z.literal(true).optional(),
  sub_channel: z.string().optional(),
  sub_index: z.number().optional(),
  sub_hits: z.array(z.lazy(() => hitSchema)).optional(),
  cache: z.enum(['hit', 'drift']).optional(),
  prev_center: pointSchema.optional(),
  drift_px: z.number().optional(),
});

/** Why a recognition found nothing, with the best candidate where there was one. */
export const missSchema = z.object({
  reason: z.string(),
  score: z.number(),
  bbox: boxSchema.optional(),
  /** What the best candidate says, where a text was sought. */
  text: z.string().optional(),
  /** The thing is there, but dimmed, greyed or disabled. */
  dimmed: z.literal(true).optional(),
  /** The recognition itself is at fault, so no screen could make it hit. */
  futile: z.literal(true).optional(),
  /** It could not look this time, so the thing may well be there. */
  blind: z.literal(true).optional(),
});
export type Miss = z.infer<typeof missSchema>;

/** Below this a best candidate is only the least bad of nothing, and showing it would mislead. */
export const WORTH_SHOWING = 0.5;

/** The outcome of one recognition on one screen. `all` has every instance's centre. */
export type Sighting = { hit: Hit; all: Point[] } | { hit: null; miss: Miss };

export interface Instance {
  bbox: Box;
  text: string;
  score: number;
}

export function roundScore(score: number): number {
  return Math.round(score * 1000) / 1000;
}

/** @param instances Best first, and at least one. */
export function sighted(channel: string, instances: Instance[], choice: Choice = {}): Sighting {
  const { index = 0 } = choice;
  const inRank = ranked(instances, choice);
  const chosen = inRank.at(index);
  if (!chosen) {
    const [best] = instances;
    const times = instances.length === 1 ? 'once' : `${instances.length} times`;
    return missed(`"${best?.text}" shows ${times}, which is too few for index ${index}`, best);
  }
  const { bbox, text, score } = chosen;
  const hit = { channel, center: centerOf(bbox), text, score: roundScore(score), bbox };
  return { hit, all: inRank.map((instance) => centerOf(instance.bbox)) };
}

/** A hit on the screen as a whole, which has no place to tap. */
export function sightedNowhere(channel: string, score: number): Sighting {
  return { hit: { channel, center: null, text: '', score: roundScore(score) }, all: [] };
}

export function missed(
  reason: string,
  best?: { score: number; bbox?: Box },
  more?: Pick<Miss, 'text' | 'dimmed'>,
): Sighting {
  const score = roundScore(best?.score ?? 0);
  return { hit: null, miss: { reason, score, bbox: best?.bbox, ...more } };
}

export function futile(reason: string): Sighting {
  return { hit: null, miss: { reason, score: 0, futile: true } };
}

export function blind(reason: string): Sighting {
  return { hit: null, miss: { reason, score: 0, blind: true } };
}

/** "This is gone". What could not be looked for is not known to be gone. */
export function inverted(sighting: Sighting, channel: string, subject: string): Sighting {
  if (sighting.hit) return missed(`${subject} is still there`, sighting.hit);
  const { miss } = sighting;
  if (miss.futile || miss.blind) return sighting;
  return { hit: { channel, center: null, text: subject, score: 1, inverse: true }, all: [] };
}

/** A few words on what was recognised. Empty for `always`. */
export function describeHit({ channel, sub_channel = channel, text, score, inverse }: Hit): string {
  if (inverse) return `no ${text}`;
  if (channel === 'always') return '';
  if (sub_channel === 'blank_screen') return 'a blank screen';
  const kind = sub_channel === 'ocr' ? 'text' : sub_channel;
  return `${kind} "${text}" ${score.toFixed(2)}`;
}

export function isAbsence(hit: Hit): boolean {
  return hit.inverse ?? hit.sub_hits?.some(isAbsence) ?? false;
}
