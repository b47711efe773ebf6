import type { RgbaPicture } from '../core/vision/picture.ts';
import { Player, type PlayerOptions } from '../simulator/apps/game/player.ts';

export function pictureOf(player: Player): RgbaPicture {
  const { width, height } = player.size;
  const { data } = player.screenshot().getContext('2d').getImageData(0, 0, width, height);
  return { format: 'rgba', width, height, data: new Uint8Array(data) };
}

/** The demo game's screen after some taps from its lobby, by the buttons' words or ids. */
export function gameScreen(options: PlayerOptions, ...taps: string[]): RgbaPicture {
  const player = new Player(options).reachLobby();
  for (const button of taps) {
    player.tap(button);
    player.wait(300);
  }
  return pictureOf(player);
}
