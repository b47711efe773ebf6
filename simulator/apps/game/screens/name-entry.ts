import { DUSK } from '../art/backdrops.ts';
import { COLOR } from '../art/palette.ts';
import { fill, line, slab } from '../art/shapes.ts';
import { spirit } from '../art/spirits.ts';
import type { Game, Screen } from '../screen.ts';
import { type Part, type Sprite, group, part, sprite } from '../stage/layer.ts';
import { CENTRE } from '../stage/layout.ts';
import { risingLanterns } from '../widgets/ambience.ts';
import { textButton } from '../widgets/button.ts';
import { TEXT, label, shorten, withoutLastCharacter } from '../widgets/label.ts';
import { panel } from '../widgets/panel.ts';

const KEYCODE_DEL = 67;
const FIELD = { width: 500, height: 100 };
const FIELD_Y = 30;

// It neither blinks nor follows text: the screen stays still, and OCR would read it as a letter.
const CARET = sprite('caret', { width: 4, height: 48 }, (canvas) => {
  fill(canvas, slab(0, 0, 4, 48, 2), COLOR.amber);
});

function field(focused: boolean): Sprite {
  return sprite(`field ${focused}`, FIELD, (canvas) => {
    const shape = slab(0, 0, FIELD.width - 8, FIELD.height - 8, 24);
    fill(canvas, shape, COLOR.white);
    line(canvas, shape, focused ? COLOR.amber : COLOR.tan, focused ? 8 : 4);
  });
}

export function nameEntry(game: Game): Screen {
  let name = '';
  let focused = false;

  function fieldContent(): Sprite {
    if (name) return label(shorten(name, TEXT.heading, FIELD.width - 60), TEXT.heading);
    if (focused) return CARET;
    return label(game.text('namePlaceholder'), { ...TEXT.body, color: COLOR.softInk });
  }

  function confirm(): void {
    game.progress.name = name;
    game.log(`name set: ${name}`);
    game.go('lobby');
  }

  return {
    type(text) {
      if (focused) name += text;
      return focused;
    },
    key(keycode) {
      if (focused && keycode === KEYCODE_DEL) name = withoutLastCharacter(name);
    },
    back() {
      focused = false;
    },
    layer() {
      const content: Part[] = [
        part(spirit('sprout', 0.8), -120, -100),
        part(spirit('spark', 1.15), 0, -118),
        part(spirit('mochi', 0.8), 120, -100),
        {
          ...part(field(focused), 0, FIELD_Y),
          button: { id: 'name', pressed: field(true), onTap: () => (focused = true) },
        },
        part(fieldContent(), 0, FIELD_Y),
        textButton({
          id: 'confirm',
          text: game.text('confirm'),
          offset: { x: 0, y: 170 },
          disabled: name === '',
          onTap: confirm,
        }),
      ];
      const sheet = panel({ title: game.text('nameTitle'), height: 540, content });
      return { backdrop: DUSK, elements: [...risingLanterns(0), ...group(CENTRE, sheet)] };
    },
  };
}
