import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { z } from 'zod';
import { type Box, centerOf, type Point } from '../../core/model/geometry.ts';
import { pointSchema } from '../../core/model/sighting.ts';
import { encodeRgbaPng, readImage } from '../../core/vision/image-file.ts';
import type { RgbaPicture } from '../../core/vision/picture.ts';
import { lookOf } from '../../core/vision/template/appearance.ts';
import { Player } from '../../simulator/apps/game/player.ts';
import { inCorpus } from '../../testing/corpus.ts';
import { crop, draw, toCanvas } from '../../testing/drawing.ts';

// All on screens of 1080×1920.

export interface Case {
  screen: string;
  /** A template's file, or a text. */
  wanted: string;
  threshold: number;
  /** Where a hit may be. Empty where there must be none. */
  places: Point[];
  within: number;
}

const corpusSchema = z.array(
  z.object({
    image: z.string(),
    recognition: z.object({
      type: z.string(),
      template: z.string().optional(),
      expected: z.string().default(''),
      threshold: z.number().default(0.8),
    }),
    center: pointSchema.optional(),
    all: z.array(pointSchema).optional(),
    within: z.number().default(10),
  }),
);

/** A tester would not cut a part with less contrast than this. */
const LEAST_DEVIATION = 25;
const CUT_THRESHOLD = 0.95;

export function corpusCases(type: string): Case[] {
  const all = corpusSchema.parse(
    JSON.parse(readFileSync(inCorpus('screens', 'cases.json'), 'utf8')),
  );
  return all
    .filter(({ image, recognition }) => image.startsWith('images/') && recognition.type === type)
    .map(
      ({ image, recognition: { template, expected, threshold }, center, all: places, within }) => ({
        screen: inCorpus('screens', image),
        wanted: template ? inCorpus('screens', 'templates', `${template}.png`) : expected,
        threshold,
        places: places ?? (center ? [center] : []),
        within,
      }),
    );
}

/** Seeded cuts of the corpus's screens, each sought where it came from. Masked ones are discs. */
export async function cutCases(
  folder: string,
  [least, most]: Point,
  masked = false,
): Promise<Case[]> {
  let state = least;
  const random = (limit: number): number => (state = (state * 48_271) % 2_147_483_647) % limit;
  const screens = [...new Set(corpusCases('ocr').map(({ screen }) => screen))];
  const cases: Case[] = [];
  for (const screen of [...screens, ...screens]) {
    const whole = await readImage(screen);
    let box: Box;
    do {
      const [x, y] = [random(whole.width - most), random(whole.height - most)];
      box = [x, y, x + least + random(most - least + 1), y + least + random(most - least + 1)];
    } while (lookOf(crop(whole, box), null).deviation < LEAST_DEVIATION);
    const cut = masked ? asDisc(crop(whole, box)) : crop(whole, box);
    const wanted = await save(cut, join(folder, `cut-${least}-${masked}-${cases.length}.png`));
    cases.push({ screen, wanted, threshold: CUT_THRESHOLD, places: [centerOf(box)], within: 1 });
  }
  return cases;
}

/** The screen a moment later: a glow has come over all of it, so that no pixel is the same. */
export async function laterFrame(folder: string, screen: string): Promise<string> {
  const before = await readImage(screen);
  const after = draw(before.width, before.height, (canvas) => {
    canvas.drawImage(toCanvas(before), 0, 0);
    canvas.fillStyle = 'rgba(255, 220, 120, 0.06)';
    canvas.fillRect(0, 0, before.width, before.height);
  });
  return save(after, join(folder, `later-${basename(screen)}`));
}

export function battleScreens(folder: string): string[] {
  return Array.from({ length: 12 }, (_, index) => {
    const player = new Player({ size: { width: 1080, height: 1920 }, seed: 90_000 + index });
    player.reachLobby().tap('Battle');
    player.wait(500 + 100 * index);
    const file = join(folder, `battle-${index}.png`);
    writeFileSync(file, player.screenshot().toBuffer('image/png'));
    return file;
  });
}

function asDisc(picture: RgbaPicture): RgbaPicture {
  const { width, height, data } = picture;
  for (let at = 0; at < width * height; at++) {
    const [x, y] = [((at % width) + 0.5) / width, (Math.floor(at / width) + 0.5) / height];
    if (Math.hypot(x - 0.5, y - 0.5) > 0.5) data[at * 4 + 3] = 0;
  }
  return picture;
}

async function save(picture: RgbaPicture, file: string): Promise<string> {
  writeFileSync(file, await encodeRgbaPng(picture));
  return file;
}
