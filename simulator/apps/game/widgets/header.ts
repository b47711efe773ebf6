import { backArrow, coin, icon } from '../art/icons.ts';
import { COLOR } from '../art/palette.ts';
import type { Game } from '../screen.ts';
import { type Element, type Point, group, part } from '../stage/layer.ts';
import { CENTRE } from '../stage/layout.ts';
import type { StringKey } from '../strings.ts';
import { roundButton } from './button.ts';
import { TEXT, label } from './label.ts';
import { pill } from './panel.ts';

export const HEADER_Y = 72;

/** The back arrow and the title that every screen below the lobby has. */
export function header(game: Game, title: StringKey): Element[] {
  const back = roundButton({
    id: 'back',
    icon: backArrow,
    tone: 'gold',
    onTap: () => game.go('lobby'),
  });
  const heading = label(game.text(title), { ...TEXT.title, outline: COLOR.night });
  return [
    { ...back, at: { x: 70, y: HEADER_Y } },
    { sprite: heading, at: { x: CENTRE.x, y: HEADER_Y } },
  ];
}

export function purse(game: Game, at: Point = { x: 620, y: HEADER_Y }): Element[] {
  return group(at, [
    part(pill(168)),
    part(icon(coin, 'coin', 50), -52),
    part(label(String(game.progress.gold), TEXT.light), 24),
  ]);
}
