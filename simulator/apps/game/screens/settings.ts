import { EVENING } from '../art/backdrops.ts';
import { globe, musicNote, speaker } from '../art/icons.ts';
import type { Drawing } from '../art/shapes.ts';
import { spirit } from '../art/spirits.ts';
import type { Game, Screen } from '../screen.ts';
import { type Element, type Part, group, part } from '../stage/layer.ts';
import { CENTRE } from '../stage/layout.ts';
import type { StringKey } from '../strings.ts';
import { textButton } from '../widgets/button.ts';
import { header } from '../widgets/header.ts';
import { TEXT, label, labelFrom } from '../widgets/label.ts';
import { card, framedIcon, pill } from '../widgets/panel.ts';

const ROW = { width: 672, height: 156 };
const CONTROL = { size: { width: 200, height: 88 }, offset: { x: 212, y: -4 }, textSize: 36 };

function row(game: Game, y: number, name: StringKey, icon: Drawing, control: Part): Element[] {
  return group({ x: CENTRE.x, y }, [
    part(card(ROW)),
    part(framedIcon(icon, name, 108), -258, -4),
    labelFrom(-176, -4, game.text(name), { ...TEXT.heading, size: 40 }),
    control,
  ]);
}

function toggle(game: Game, setting: 'music' | 'sound'): Part {
  const on = game.progress[setting];
  return textButton({
    ...CONTROL,
    id: setting,
    text: game.text(on ? 'on' : 'off'),
    tone: on ? 'teal' : 'red',
    onTap() {
      game.progress[setting] = !on;
      game.log(`${setting}: ${on ? 'off' : 'on'}`);
    },
  });
}

function languageSwitch(game: Game): Part {
  return textButton({
    ...CONTROL,
    id: 'language',
    text: game.text('languageName'),
    tone: 'violet',
    onTap() {
      game.progress.language = game.progress.language === 'en' ? 'zh' : 'en';
      game.log(`language: ${game.progress.language}`);
    },
  });
}

export function settings(game: Game): Screen {
  return {
    back: () => game.go('lobby'),
    layer: () => ({
      backdrop: EVENING,
      elements: [
        ...header(game, 'settingsTitle'),
        ...row(game, 310, 'music', musicNote, toggle(game, 'music')),
        ...row(game, 490, 'sound', speaker, toggle(game, 'sound')),
        ...row(game, 670, 'language', globe, languageSwitch(game)),
        ...group({ x: CENTRE.x, y: 1140 }, [
          part(spirit('sprout', 1.2), 0, -88),
          {
            ...part(pill(300)),
            button: { id: 'version', pressed: pill(300), onTap: () => game.go('console') },
          },
          part(label(`${game.text('version')} ${game.version}`, TEXT.light)),
        ]),
      ],
    }),
  };
}
