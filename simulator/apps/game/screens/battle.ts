import { GROVE, flat } from '../art/backdrops.ts';
import { goldStar, icon, swords } from '../art/icons.ts';
import type { Dialog, Game, Screen } from '../screen.ts';
import { part } from '../stage/layer.ts';
import { CENTRE } from '../stage/layout.ts';
import { fireflies } from '../widgets/ambience.ts';
import { textButton } from '../widgets/button.ts';
import { header } from '../widgets/header.ts';
import { TEXT, label } from '../widgets/label.ts';
import { dialogLayer, panel } from '../widgets/panel.ts';
import { muster, unitElements } from './battle-units.ts';

const FIGHT_MS = 1500;
const NATIVE_CRASH_DELAY_MS = 300;

/** A battle that never gets drawn, and has no way out. */
const BLACK_SCREEN: Screen = {
  abrupt: true,
  layer: () => ({ backdrop: flat('#000000'), elements: [] }),
};

function victory(game: Game): Dialog {
  const leave = (): void =>
    game.host.takeBug('silent-death') ? game.host.vanish() : game.go('lobby');
  return {
    back: leave,
    layer() {
      const content = [
        part(icon(goldStar, 'star', 124), -150, -56),
        part(icon(goldStar, 'star', 170), 0, -80),
        part(icon(goldStar, 'star', 124), 150, -56),
        part(label(game.text('victoryBody'), TEXT.body), 0, 44),
        textButton({
          id: 'continue',
          text: game.text('continue'),
          offset: { x: 0, y: 150 },
          onTap: leave,
        }),
      ];
      const title = game.text('victory');
      return dialogLayer(panel({ title, height: 500, tone: 'teal', content }));
    },
  };
}

export function battle(game: Game): Screen {
  if (game.host.takeBug('black-screen')) return BLACK_SCREEN;

  const arrival = game.now;
  const units = muster(() => game.host.random());
  let fightStart: number | undefined;
  let won = false;

  function fought(): number {
    return fightStart === undefined ? 0 : Math.min(1, (game.now - fightStart) / FIGHT_MS);
  }

  function attack(): void {
    fightStart = game.now;
    if (game.host.takeBug('native-crash')) {
      game.after(NATIVE_CRASH_DELAY_MS, () => game.host.crashNatively());
    }
  }

  return {
    back: () => game.go('lobby'),
    tick() {
      if (won || fought() < 1) return;
      won = true;
      game.log('battle won');
      game.open(victory(game));
    },
    layer() {
      const time = game.now - arrival;
      const button = textButton({
        id: 'attack',
        text: game.text('attack'),
        icon: swords,
        tone: 'red',
        size: { width: 400, height: 124 },
        textSize: 54,
        disabled: fightStart !== undefined,
        onTap: attack,
      });
      return {
        backdrop: GROVE,
        elements: [
          ...fireflies(time),
          ...units.flatMap((unit) => unitElements(unit, time, fought())),
          ...header(game, 'battleTitle'),
          { ...button, at: { x: CENTRE.x, y: 1150 } },
        ],
      };
    },
  };
}
