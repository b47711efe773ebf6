import { hasCode, PlayproofError } from '../base/errors.ts';
import { sightUiText } from '../hierarchy/ui-text.ts';
import type { UiTree } from '../hierarchy/ui-tree.ts';
import { screenScale, UNSCALED } from '../model/geometry.ts';
import type { ReplayMemory } from '../model/replay-cache.ts';
import {
  blind,
  type Hit,
  inverted,
  isAbsence,
  type Miss,
  missed,
  type Sighting,
  sightedNowhere,
} from '../model/sighting.ts';
import { describeSought, type LeafOf, type Recognition } from '../model/task/recognition.ts';
import type { Frame } from '../vision/frame.ts';
import { withinPatternLimit } from '../vision/pattern-limit.ts';
import type { Recognizer } from '../vision/recognizer.ts';
import { unlessDumpFailed } from './dump-rationing.ts';
import { isReplayable, sightFromMemory } from './replay.ts';
import { sightListRow, sightWords } from './words.ts';

const BLANK = { type: 'blank_screen', threshold: 8 } as const;

export interface LookSources {
  recognizer: Recognizer;
  frame(): Promise<Frame>;
  /** Throws a `dump-failed` error where there is none to be had. */
  tree(): Promise<UiTree>;
  /** For a recognition that can do without a dump: takes one only where it is worth the time. */
  ration?: (dump: () => Promise<UiTree>) => Promise<UiTree | undefined>;
  foreground?: () => Promise<string | null>;
  /** The resolution that the recognitions were drawn at. */
  screen?: [width: number, height: number];
  replay?: ReplayMemory;
  signal: AbortSignal;
}

/** One frame and one UI dump, each fetched when a recognition first needs it, and then shared. */
export class Look {
  /** The frame, if a recognition has needed it. */
  fetchedFrame: Frame | undefined;
  /** The UI dump, likewise. */
  fetchedTree: UiTree | undefined;
  /** While this is set, a slow search that has found nothing gives up when it says so. */
  isSuperseded: (() => boolean) | undefined;
  #tree: Promise<UiTree> | undefined;
  #controls: Promise<UiTree | undefined> | undefined;

  constructor(private readonly sources: LookSources) {}

  async frame(): Promise<Frame> {
    this.fetchedFrame ??= await this.sources.frame();
    return this.fetchedFrame;
  }

  /** @param key Where the replay cache keeps it. Only a node's own recognition has one. */
  async recognize(recognition: Recognition, key?: string): Promise<Sighting> {
    if (!recognition.inverse) return this.#seek(recognition, key);
    const subject = describeSought(recognition).replace(/^(a|any) /, '');
    return inverted(await this.#seek(recognition), recognition.type, subject);
  }

  /** In a fade everything is gone. A UI dump is not fooled by one. */
  async isLostInBlank(hit: Hit): Promise<boolean> {
    if (!isAbsence(hit) || hit.channel === 'ui_text') return false;
    return this.isBlank();
  }

  async isBlank(): Promise<boolean> {
    return (await this.recognize(BLANK)).hit !== null;
  }

  async #seek(recognition: Recognition, key?: string): Promise<Sighting> {
    switch (recognition.type) {
      case 'always':
        return sightedNowhere('always', 1);
      case 'and':
        return this.#all(recognition.all_of, recognition.box_index, key);
      case 'or':
        return this.#any(recognition.any_of, key);
      case 'ui_text':
        return this.#uiText(recognition);
      case 'text':
        return sightWords(recognition, await this.#controlsIfAny(), (leaf) => this.#seek(leaf));
      case 'row':
        return sightListRow(recognition, await this.#controlsIfAny(), async () => {
          const { recognizer, signal } = this.sources;
          return recognizer.read({ frame: await this.frame(), scale: UNSCALED, signal });
        });
      default: {
        const { recognizer, screen, replay, foreground, signal } = this.sources;
        const frame = await this.frame();
        const { isSuperseded } = this;
        if (replay && key !== undefined && isReplayable(recognition)) {
          return sightFromMemory(recognition, replay.get(key), frame.size, (roi) =>
            recognizer.recognize(roi ? { ...recognition, roi } : recognition, {
              frame,
              scale: UNSCALED,
              isSuperseded,
              signal,
            }),
          );
        }
        const scale = screenScale(screen, frame.size);
        return recognizer.recognize(recognition, {
          frame,
          scale,
          foreground,
          isSuperseded,
          signal,
        });
      }
    }
  }

  async #controlsIfAny(): Promise<UiTree | undefined> {
    // The frame waits for the last input to show, and so keeps the dump from coming too early.
    await this.frame();
    const dump = (): Promise<UiTree> => this.#dump();
    this.#controls ??= this.sources.ration?.(dump) ?? dump().catch(unlessDumpFailed);
    return this.#controls;
  }

  async #dump(): Promise<UiTree> {
    this.#tree ??= this.sources.tree();
    this.fetchedTree = await this.#tree;
    return this.fetchedTree;
  }

  async #uiText(query: LeafOf<'ui_text'>): Promise<Sighting> {
    try {
      const tree = await this.#dump();
      return withinPatternLimit(query, () => sightUiText(query, tree));
    } catch (error) {
      if (!hasCode(error, 'dump-failed')) throw error;
      return blind(error.message.replace(/\.$/, ''));
    }
  }

  async #all(members: Recognition[], chosen: number, key?: string): Promise<Sighting> {
    const hits: Hit[] = [];
    for (const [index, member] of members.entries()) {
      const sighting = await this.recognize(member, key && `${key}#${index}`);
      if (!sighting.hit) return sighting;
      hits.push(sighting.hit);
    }
    const hit = hits[chosen];
    return hit ? combined('and', hit, chosen, hits) : missed(`"box_index" ${chosen} is no member`);
  }

  async #any(members: Recognition[], key?: string): Promise<Sighting> {
    const misses: Miss[] = [];
    for (const [index, member] of members.entries()) {
      const sighting = await this.recognize(member, key && `${key}#${index}`);
      if (sighting.hit) return combined('or', sighting.hit, index, [sighting.hit]);
      misses.push(sighting.miss);
    }
    const [best] = misses.toSorted((a, b) => b.score - a.score);
    const miss: Miss = {
      reason: misses.map(({ reason }) => reason).join('; and '),
      score: best?.score ?? 0,
      bbox: best?.bbox,
      ...(misses.every((each) => each.futile) && { futile: true }),
      ...(misses.some((each) => each.futile ?? each.blind) && { blind: true }),
    };
    return { hit: null, miss };
  }
}

/** A look at a screen that was saved. */
export function lookAtStill(
  { frame, tree }: { frame: Frame; tree?: UiTree },
  sources: Pick<LookSources, 'recognizer' | 'screen' | 'signal'>,
): Look {
  const noDump = (): Promise<never> =>
    Promise.reject(new PlayproofError('dump-failed', 'a picture has no UI dump'));
  return new Look({ ...sources, frame: async () => frame, tree: async () => tree ?? noDump() });
}

function combined(channel: string, chosen: Hit, index: number, hits: Hit[]): Sighting {
  const hit = { ...chosen, channel, sub_channel: chosen.channel, sub_index: index, sub_hits: hits };
  return { hit, all: hit.center ? [hit.center] : [] };
}
