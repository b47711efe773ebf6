// Has the demo game label its own frames, for `playproof train merge`. See docs/training.md.
import { mkdir, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { Size } from '../simulator/apps/app.ts';
import { Player } from '../simulator/apps/game/player.ts';

const CLASSES = ['gloom', 'spark', 'sprout'];
const BATTLES = 80;
const ROUNDS_OF_OTHER_SCREENS = 6;
const OTHER_SCREENS = ['shop', 'map', 'mail'];
const JPEG_QUALITY = 80;

/** Mostly the size that the game was drawn for. */
const SIZES: Size[] = [
  { width: 720, height: 1280 },
  { width: 1080, height: 2400 },
  { width: 720, height: 1280 },
  { width: 1200, height: 1920 },
  { width: 540, height: 960 },
];

const folder = resolve(process.argv[2] ?? 'outputs/demo-frames');
let saved = 0;

function newPlayer(round: number): Player {
  // Seeds that are close together begin with nearly the same numbers.
  const seed = Math.imul(round + 1, 0x9e3779b1) >>> 0;
  const language = round % 3 === 2 ? 'zh' : 'en';
  return new Player({ seed, language, size: SIZES[round % SIZES.length] });
}

function labelsOf({ process, size }: Player): string[] {
  return process.sightings().flatMap(({ unit, box: { x, y, width, height } }) => {
    if (unit === undefined) return [];
    const across = [x + width / 2, width].map((value) => (value / size.width).toFixed(6));
    const down = [y + height / 2, height].map((value) => (value / size.height).toFixed(6));
    return `${CLASSES.indexOf(unit)} ${across[0]} ${down[0]} ${across[1]} ${down[1]}\n`;
  });
}

async function saveAfter(ms: number, player: Player, name: string): Promise<void> {
  player.wait(ms);
  const picture = await player.screenshot().encode('jpeg', JPEG_QUALITY);
  await writeFile(join(folder, 'images', `${name}.jpg`), picture);
  await writeFile(join(folder, 'labels', `${name}.txt`), labelsOf(player).join(''));
  saved++;
}

/** A battle's frames share a name up to their number, so they stay on one side of the split. */
async function saveBattle(round: number): Promise<void> {
  const player = newPlayer(round).reachLobby();
  player.tap('battle');
  await saveAfter(700 + ((round * 137) % 1500), player, `battle${round}_01`);
  await saveAfter(1300, player, `battle${round}_02`);
  player.tap('attack');
  await saveAfter(80 + ((round * 173) % 1300), player, `battle${round}_03`);
}

async function saveOtherScreens(round: number): Promise<void> {
  const ms = 600 + round * 110;
  await saveAfter(ms, newPlayer(round), `splash_0${round}`);
  await saveAfter(ms, newPlayer(round).signIn(), `gift_0${round}`);
  await saveAfter(ms, newPlayer(round).reachLobby(), `lobby_0${round}`);
  for (const screen of OTHER_SCREENS) {
    const player = newPlayer(round).reachLobby();
    player.tap(screen);
    await saveAfter(ms, player, `${screen}_0${round}`);
  }
}

for (const part of ['images', 'labels']) await mkdir(join(folder, part), { recursive: true });
for (let round = 0; round < BATTLES; round++) await saveBattle(round);
for (let round = 0; round < ROUNDS_OF_OTHER_SCREENS; round++) await saveOtherScreens(round);
console.log(`Wrote ${saved} frames of the classes ${CLASSES.join(',')} to ${folder}`);
