import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { scratchFolder } from './running-simulator.ts';

const COLOURS = { red: '#ff0000', green: '#00ff00', blue: '#0000ff', white: '#ffffff' };

export const SESSION = {
  frame_ms: 200,
  stages: [
    { frames: ['red.png', 'green.png'], tap: [100, 100, 200, 150] },
    { frames: ['blue.png'], tap: [0, 0, 50, 50] },
    { frames: ['white.png'] },
  ],
};

/** Writes a 320×240 replay of plain colours, and returns its file. */
export async function writeReplay(
  content: string | Buffer = JSON.stringify(SESSION),
): Promise<string> {
  const folder = scratchFolder();
  for (const [name, background] of Object.entries(COLOURS)) {
    const image = sharp({ create: { width: 320, height: 240, channels: 3, background } });
    await image.toFile(join(folder, `${name}.png`));
  }
  const file = join(folder, 'session.json');
  writeFileSync(file, content);
  return file;
}
