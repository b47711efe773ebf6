import { DUSK } from '../art/backdrops.ts';
import { airMail, envelope, foldedMap, gear, gift, icon, stall, swords } from '../art/icons.ts';
import { COLOR } from '../art/palette.ts';
import { fill, inked, oval } from '../art/shapes.ts';
import { spirit } from '../art/spirits.ts';
import type { Dialog, Game, Screen } from '../screen.ts';
import { type Element, group, part, sprite, square } from '../stage/layer.ts';
import { CENTRE } from '../stage/layout.ts';
import { fireflies, homeScene, risingLanterns } from '../widgets/ambience.ts';
import { roundButton, textButton, tileButton } from '../widgets/button.ts';
import { HEADER_Y, purse } from '../widgets/header.ts';
import { TEXT, label, labelFrom, shorten } from '../widgets/label.ts';
import { choice, dialogLayer, panel, pill } from '../widgets/panel.ts';

const GEAR_AT = { x: 650, y: HEADER_Y };
const MOVED_GEAR_AT = { x: 56, y: CENTRE.y };
const TILE_Y = 1150;

const BADGE = sprite('badge', square(46), (canvas) => {
  inked(canvas, oval(0, 0, 19), COLOR.white);
  fill(canvas, oval(0, 0, 15), COLOR.coral);
});

function dailyGift(game: Game): Dialog {
  const close = (): void => {
    game.closeDialog();
    if (game.host.takeBug('wedged-input')) game.wedge();
  };
  return {
    back: close,
    layer() {
      const content = [
        part(icon(gift, 'gift', 210), 0, -84),
        part(label(game.text('giftBody'), TEXT.body), 0, 60),
        textButton({
          id: 'collect',
          text: game.text('collect'),
          offset: { x: 0, y: 170 },
          onTap: close,
        }),
      ];
      return dialogLayer(panel({ title: game.text('giftTitle'), height: 540, content }));
    },
  };
}

function leavePrompt(game: Game): Dialog {
  const stay = (): void => game.closeDialog();
  const leave = (): void => {
    game.closeDialog();
    game.host.finish();
  };
  return {
    back: stay,
    layer() {
      const content = [
        part(spirit('mochi', 1.3), 0, -50),
        ...choice(
          110,
          { id: 'stay', text: game.text('stay'), onTap: stay },
          { id: 'leave', text: game.text('leave'), onTap: leave },
        ),
      ];
      return dialogLayer(panel({ title: game.text('leaveTitle'), height: 420, content }));
    },
  };
}

function topBar(game: Game): Element[] {
  const name = shorten(game.progress.name, TEXT.light, 230);
  const settings = roundButton({ id: 'settings', icon: gear, onTap: () => game.go('settings') });
  return [
    ...group({ x: 194, y: HEADER_Y }, [
      part(pill(340)),
      part(spirit('spark', 0.5), -128, -2),
      labelFrom(-82, 0, name, TEXT.light),
    ]),
    ...purse(game, { x: 484, y: HEADER_Y }),
    { ...settings, at: game.host.hasBug('moved-button') ? MOVED_GEAR_AT : GEAR_AT },
  ];
}

function destinations(game: Game): Element[] {
  const battle = textButton({
    id: 'battle',
    text: game.text('battle'),
    icon: swords,
    size: { width: 420, height: 132 },
    textSize: 60,
    onTap: () => game.go('battle'),
  });
  const shop = tileButton({
    id: 'shop',
    text: game.text('shop'),
    icon: stall,
    onTap: () => game.go('shop'),
  });
  const mail = tileButton({
    ...(game.host.hasBug('restyled-icon')
      ? { id: 'air-mail', icon: airMail }
      : { id: 'mail', icon: envelope }),
    text: game.text('mail'),
    onTap: () => game.go('mail'),
  });
  const map = tileButton({
    id: 'map',
    text: game.text('map'),
    icon: foldedMap,
    onTap: () => (game.host.takeBug('anr') ? game.host.freeze() : game.go('map')),
  });
  const badge = game.progress.mailClaimed ? [] : [part(BADGE, 80, -84)];
  return [
    { ...battle, at: { x: CENTRE.x, y: 950 } },
    { ...shop, at: { x: 140, y: TILE_Y } },
    ...group({ x: 360, y: TILE_Y }, [mail, ...badge]),
    { ...map, at: { x: 580, y: TILE_Y } },
  ];
}

export function lobby(game: Game): Screen {
  const arrival = game.now;
  if (!game.progress.giftOffered) {
    game.progress.giftOffered = true;
    game.open(dailyGift(game));
  }
  return {
    back: () => game.open(leavePrompt(game)),
    layer() {
      const time = game.now - arrival;
      return {
        backdrop: DUSK,
        elements: [
          ...risingLanterns(time),
          ...homeScene({ x: CENTRE.x, y: 550 }, time),
          ...fireflies(time),
          ...topBar(game),
          ...destinations(game),
        ],
      };
    },
  };
}
