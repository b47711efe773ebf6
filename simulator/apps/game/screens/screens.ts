import type { Game, Screen, ScreenName } from '../screen.ts';
import { agreement } from './agreement.ts';
import { battle } from './battle.ts';
import { gameConsole } from './console.ts';
import { lobby } from './lobby.ts';
import { mail } from './mail.ts';
import { map } from './map.ts';
import { nameEntry } from './name-entry.ts';
import { settings } from './settings.ts';
import { shop } from './shop.ts';
import { splash } from './splash.ts';

/** A screen is made afresh on every visit. What outlasts one is in `Progress`. */
export const SCREENS: Record<ScreenName, (game: Game) => Screen> = {
  splash,
  agreement,
  name: nameEntry,
  lobby,
  shop,
  mail,
  battle,
  map,
  settings,
  console: gameConsole,
};
